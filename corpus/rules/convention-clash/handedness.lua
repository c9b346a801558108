-- profile: locust
local M = require("locust.control.controlMath")

local function nose(yaw, pitch)
  return -math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)
end

local function heading(yaw)
  return { x = math.sin(yaw), y = 0, z = math.cos(yaw) }
end

local function spin(angle)
  return { x = 0, y = -math.sin(angle / 2), z = 0, w = math.cos(angle / 2) }
end

local function place(x, z, yaw)
  local c, s = math.cos(yaw), math.sin(yaw)
  return x * c - z * s, x * s + z * c
end

return function(boat, wake, buoy)
  boat.rotation = M.yawPitchRoll(boat.yaw, boat.pitch, 0)
  boat.vx, boat.vy, boat.vz = nose(boat.yaw, boat.pitch) -- want: convention-clash warning "opposite way"
  boat.course = heading(boat.yaw)
  wake.rotation = spin(boat.yaw) -- want: convention-clash warning "the sign of yaw"
  local x, z = place(buoy.right, buoy.ahead, boat.yaw)
  buoy.position = { x = boat.x + x, y = 0, z = boat.z + z } -- want: convention-clash warning "opposite way"
end
