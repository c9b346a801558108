-- profile: locust
local M = require("locust.control.controlMath")

local function closedForm(yaw, pitch, roll)
  local cy, sy = math.cos(yaw / 2), math.sin(yaw / 2)
  local cp, sp = math.cos(-pitch / 2), math.sin(-pitch / 2)
  local cr, sr = math.cos(-roll / 2), math.sin(-roll / 2)
  return {
    x = cy * sp * cr + sy * cp * sr,
    y = sy * cp * cr - cy * sp * sr,
    z = cy * cp * sr - sy * sp * cr,
    w = cy * cp * cr + sy * sp * sr,
  }
end

return function(jet, trail)
  jet.rotation = M.yawPitchRoll(jet.yaw, jet.pitch, jet.roll)
  trail.rotation = closedForm(jet.yaw, jet.pitch, jet.roll) -- want: convention-clash warning "the sign of roll"
end
