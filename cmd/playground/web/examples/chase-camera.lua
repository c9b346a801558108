-- controlMath: a chase camera swings round behind an aircraft as that turns through south.
-- There is a bug to find. Run the script before and after its fix.
local M = require("locust.control.controlMath")

local YAW_LAG = 0.3 -- seconds

---@param yaw radians
---@param velocity {x: number, z: number}
---@param dt number
---@return radians
local function follow(yaw, velocity, dt)
  local track = math.atan(velocity.x, velocity.z)
  return yaw + (track - yaw) * M.lag(dt, YAW_LAG)
end

local yaw = math.rad(170)
for frame = 1, 8 do
  local track = math.rad(170 + 3 * frame)
  yaw = follow(yaw, {x = math.sin(track), z = math.cos(track)}, 0.1)
  print(("aircraft %3.0f, camera %3.0f"):format(math.deg(track), math.deg(yaw) % 360))
end
