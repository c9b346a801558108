local M = require("locust.control.controlMath")
local body = {}

function body.step(glider)
  glider.rotation = M.yawPitchRoll(glider.yaw, glider.pitch, glider.roll)
end

return body
