-- profile: locust
local M = require("locust.control.controlMath")
local frame = require("frame")

return function(ship, gun, wind)
  ship.vx, ship.vy, ship.vz = M.rotate(ship.rotation, 0, 0, ship.speed)
  gun.x, gun.y, gun.z = frame.turn(ship.rotation, 1, 0, 2) -- want: convention-clash warning "handedness"
  return frame.toLocal(ship.rotation, wind.x, wind.y, wind.z)
end
