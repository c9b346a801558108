---@profile spring Spring and Recoil
---@include lua
---@dialect 5.1
---@marker modinfo.lua mapinfo.lua
---@telltale 5 Spring.Echo Spring.GetUnitPosition Spring.GetUnitDefID Spring.GetGameFrame Spring.GetUnitHeading
---@telltale 5 widget:GetInfo gadget:GetInfo gadgetHandler widgetHandler VFS.Include UnitDefs WeaponDefs
---@telltale 3 script.Create script.AimWeapon script.Killed Spring.GetCameraState Spring.MoveCtrl
---@telltale 2 y_axis
---@loader VFS.Include path
---@loader include path scripts
---@shared
---@world right up=+y forward=+z

---@alias Heading number unit=65536 yaw anticlockwise circle zero=+z

---@callback variable fun(self, dt: dt) widget.Update gadget.Update
---@callback variable widget.DrawScreen widget.DrawWorld widget.DrawWorldPreUnit gadget.DrawWorld gadget.DrawScreen
---@callback fixed widget.GameFrame gadget.GameFrame
---@callback event fun(self, x: number, y: number, dx: number delta, dy: number delta, button) widget.MouseMove
---@callback event fun(weapon: number, heading: radians yaw circle, pitch: radians pitch bounded) script.AimWeapon
---@callback event fun(heading: radians yaw circle, pitch: radians pitch bounded) script.AimWeapon1 script.AimWeapon2 script.StartBuilding
---@callback event fun(heading: radians yaw circle, strength: number) script.WindChanged

---@class _G partial
---@names CMD Engine FeatureDefs GG GL Game Platform Script UnitDefNames UnitDefs VFS WG WeaponDefs gadget gadgetHandler
---@names include script widget widgetHandler piece unitID unitDefID x_axis y_axis z_axis
---@names Hide Move Show Signal SetSignalMask Sleep StartThread StopSpin WaitForMove WaitForTurn
---@alias Turn fun(piece, axis: number, angle: radians, speed?: radians_per_second)
---@alias Spin fun(piece, axis: number, speed: radians_per_second, acceleration?: number)
---@field Turn Turn
---@field Spin Spin

---@class string partial
---@class table partial
---@class math partial
---@field clamp fun(x: number, lo: number, hi: number): number does=clamp
---@field mix fun(from: number, to: number, t: number): number does=lerp
---@field round fun(x: number, decimals?: number): number does=round
---@field sgn fun(x: number): number -1..1 does=sign
---@field hypot|diag fun(...: number): number 0..inf pure

---@params rotation pitch: radians pitch unconfirmed, yaw: radians yaw circle unconfirmed, roll: radians roll unconfirmed

---@class Spring global
---@field GetUnitHeading fun(unit): Heading -32768..32768
---@field GetUnitHeading fun(unit, inRadians: boolean): radians yaw circle unconfirmed
---@field GetFeatureHeading fun(feature): Heading -32768..32768
---@field GetHeadingFromVector fun(x: number, z: number): Heading -32768..32768 pure
---@field GetHeadingFromFacing fun(facing: number): Heading pure
---@field GetVectorFromHeading fun(heading: Heading): number -1..1, number -1..1 pure
---@field GetFacingFromHeading fun(heading: Heading): integer 0..3 pure
---@field SetUnitHeadingAndUpDir|SetFeatureHeadingAndUpDir fun(id, heading: Heading, upX: number, upY: number, upZ: number)
---@field GetUnitRotation|GetFeatureRotation fun(id): radians pitch unconfirmed, radians yaw circle unconfirmed, radians roll unconfirmed
---@field SetUnitRotation|SetFeatureRotation fun(id, $rotation)
---@field GetCameraRotation fun(): radians pitch camera, radians yaw circle camera, radians roll camera
---@alias CameraState {rx: radians unconfirmed, ry: radians circle unconfirmed, rz: radians unconfirmed, fov: degrees fov unconfirmed}
---@field GetCameraState fun(): CameraState
---@field SetCameraState fun(state: CameraState, ...)
---@field GetCameraFOV fun(): degrees fov unconfirmed, degrees fov unconfirmed
---@field GetMiniMapRotation fun(): radians circle
---@field SetMiniMapRotation fun(angle: radians circle)
---@field GetGroundDecalRotation fun(decal): radians circle
---@field SetGroundDecalRotation fun(decal, angle?: radians circle)
---@field GetLastUpdateSeconds fun(): dt
---@field GetGameSeconds|GetGameFrame fun(): number clock

---@class Spring.MoveCtrl global
---@field SetHeading fun(unit, heading: Heading)
---@field SetRotation fun(unit, $rotation)

---@class Spring.UnitScript global
---@field Turn Turn
---@field Spin Spin
---@field GetPieceRotation fun(piece): radians, radians, radians

-- These pass their angles on to OpenGL.
---@class gl global
---@field Rotate fun(angle: degrees, x: number, y: number, z: number)
---@field DrawListAtUnit fun(unit, list, midPosition?, sx?: number, sy?: number, sz?: number, angle?: degrees, ...: number)
