-- profile: locust
local M = require("locust.control.controlMath")
local body = require("body")

local function aim(dx, dy, dz, bank)
  local level = math.sqrt(dx * dx + dz * dz)
  return M.yawPitchRoll(math.atan2(dx, dz) + math.pi, -math.atan2(dy, level), bank)
end

return function(glider, camera, spare)
  body.step(glider)
  local p, e = glider.position, camera.position
  camera.rotation = aim(p.x - e.x, p.y - e.y, p.z - e.z, glider.roll * 0.5) -- want: convention-clash warning "banks the opposite way"
  spare.camera.rotation = M.lookRotation(p.x - e.x, p.y - e.y, p.z - e.z, glider.roll)
end
