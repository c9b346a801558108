---@profile locust controlMath
---@include lua
---@telltale 6 "locust.control 'locust.control "locust.locustCore 'locust.locustCore
---@world right up=+y forward=+z camera=-z xyzw

-- controlMath's source is not public. Its manual fixes the calls, the order of rotations and the camera's axis;
-- the signs of pitch and roll are gimbal's definitions.

---@class _G partial
---@module locust.control.controlMath controlMath
---@module locust.locustCore any

---@class Quat quaternion byidentity
---@field x|[1] number
---@field y|[2] number
---@field z|[3] number
---@field w|[4] number

---@class Camera
---@field position table point world
---@field rotation Quat camera

---@class Framing complete
---@field screenY number
---@field fill number 0..inf
---@field behind boolean

---@class controlMath complete
---@field approach fun(v: number, target: number, rate: number): number does=approach
---@field lag fun(dt: dt, seconds: number): number 0..1 pure
---@field angleTo fun(from: radians circle, to: radians circle): radians -pi..pi difference does=difference(to, from)
---@field qmul fun(...: Quat): Quat does=compose
---@field yawPitchRoll fun(yaw: radians yaw circle zero=+z, pitch: radians pitch, roll: radians roll): Quat normalized pure
---@field lookRotation fun(dx: number, dy: number, dz: number, roll?: radians roll): Quat normalized camera does=look
---@field rotate fun(q: Quat, x: number local, y: number local, z: number local): number world, number world, number world does=rotate
---@field framing fun(camera: Camera, fovDeg: degrees fov 0..180, x: number, y: number, z: number, radius: number): Framing pure
