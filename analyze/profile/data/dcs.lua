---@profile dcs DCS World
---@include lua
---@dialect 5.1
---@marker *.miz
---@telltale 5 trigger.action coalition.addGroup coalition.side Unit.getByName Group.getByName land.getHeight mist.utils
---@telltale 5 timer.scheduleFunction missionCommands world.addEventHandler LoGetSelfData coord.LOtoLL atmosphere.getWind
---@telltale 3 env.info country.id coalition.addStaticObject LuaExportStart get_param_handle
---@shared
---@world right up=+y forward=+x

-- X is north and Z is east, so a heading is atan2(z, x). A point on the map has that z as its y.

---@callback variable LuaExportBeforeNextFrame LuaExportAfterNextFrame
---@callback fixed timer.scheduleFunction()

---@class _G partial
---@names AI Airbase Controller Group Object StaticObject Spot Warehouse Weapon country env lfs log missionCommands
---@names net radio trigger world

---@class Vec3 vector
---@field x number
---@field y number
---@field z number

---@class Position
---@field p Vec3 world point
---@field x Vec3 world normalized
---@field y Vec3 world normalized
---@field z Vec3 world normalized

---@alias Heading radians yaw clockwise circle zero=+x
---@alias Pitch radians pitch noseup bounded -pi/2..pi/2

---@class Unit global
---@field getPosition fun(self): Position
---@field getPoint fun(self): Vec3 world point
---@field getVelocity fun(self): Vec3 world

---@alias Placed {heading: Heading, psi: radians}
---@alias Placing {units: Placed[], heading: Heading}

---@class coalition global
---@field addStaticObject fun(country: number, object: Placed)
---@field addGroup fun(country: number, category: number, group: Placing)

---@class coord global
---@field LLtoLO fun(latitude: degrees bounded -90..90, longitude: degrees -180..180, altitude?: number): Vec3 world point
---@field LOtoLL fun(point: Vec3 world point): degrees bounded -90..90, degrees -180..180, number

---@class atmosphere global
---@field getWind|getWindWithTurbulence fun(point: Vec3 world point): Vec3 world

---@class land global
---@field getIP fun(origin: Vec3 world point, direction: Vec3 world, distance: number): Vec3? world point

---@class timer global
---@field getTime|getAbsTime fun(): number clock

---@class _G
---@field LoGetADIPitchBankYaw fun(): Pitch, radians roll -pi..pi, Heading
---@field LoGetMagneticYaw fun(): Heading
---@field LoGetSelfData fun(): {Heading: Heading, Pitch: Pitch, Bank: radians roll -pi..pi}
---@field LoGetModelTime fun(): number clock

-- The MIST library, which most missions load first.
---@class mist global
---@field getHeading fun(unit, uncorrected?: boolean): Heading 0..2pi
---@field getHeadingPoints fun(from, to, corrected?: boolean): Heading 0..2pi
---@field getPitch|getClimbAngle fun(unit): Pitch
---@field getRoll fun(unit): radians roll circle
---@field getYaw|getAoA fun(unit): radians difference -pi..pi
---@field getAttitude fun(unit): {Heading: Heading 0..2pi, Pitch: Pitch, Roll: radians roll circle, Yaw: radians difference -pi..pi, AoA: radians difference -pi..pi, ClimbAngle: Pitch}
---@field getNorthCorrection fun(point): radians bounded
---@field dynAdd fun(group: Placing)
---@field dynAddStatic fun(object: Placed)
---@field projectPoint fun(point, distance: number, heading: Heading)

---@class mist.utils global
---@field toDegree fun(angle: radians): degrees does=deg
---@field toRadian fun(angle: degrees): radians does=rad
---@field round fun(x: number, decimals?: number): number does=round
---@field getDir fun(direction: Vec3, point?: Vec3): Heading 0..2pi pure
---@field get2DDist|get3DDist fun(a, b): number 0..inf pure

---@class mist.vec global
---@field add fun(a: Vec3, b: Vec3): Vec3 does=add
---@field sub fun(a: Vec3, b: Vec3): Vec3 does=sub
---@field scalarMult|scalar_mult fun(v: Vec3, factor: number): Vec3 does=mul
---@field dp fun(a: Vec3, b: Vec3): number does=dot
---@field cp fun(a: Vec3, b: Vec3): Vec3 does=cross
---@field mag fun(v: Vec3): number 0..inf does=length
---@field getUnitVec fun(v: Vec3): Vec3 normalized does=unsafenormalize
---@field rotateVec2 fun(v, angle: radians) pure
