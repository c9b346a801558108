-- Flies turns, climbs and barrel rolls at several frame rates, and reports how the camera framed them.

local M = require("locust.control.controlMath")
local camera = require("camera")

local SPEED, RADIUS, SECONDS = 40, 3, 60

local function fly(plane, time, dt)
  local yaw, pitch = plane.yaw + 1.2 * math.sin(time * 0.4) * dt, 0.9 * math.sin(time * 0.7)
  local roll = M.angleTo(0, time * 0.8)
  local x, y, z = M.rotate(M.yawPitchRoll(yaw, pitch, roll), 0, 0, SPEED * dt)
  local from = plane.position
  return {position = {x = from.x + x, y = from.y + y, z = from.z + z}, yaw = yaw, pitch = pitch, roll = roll}
end

print("frames/s  off centre  least fill  frames lost")
for _, rate in ipairs({20, 60, 240}) do
  local dt = 1 / rate
  local plane = {position = {x = 0.0, y = 100.0, z = 0.0}, yaw = 0.0, pitch = 0.0, roll = 0.0}
  local view = camera.new(plane)
  local offCentre, leastFill, lost = 0.0, 1.0, 0
  for frame = 1, SECONDS * rate do
    plane = fly(plane, frame * dt, dt)
    view = camera.follow(view, plane, dt)
    local at = plane.position
    local seen = M.framing(view, camera.FOV, at.x, at.y, at.z, RADIUS)
    offCentre, leastFill = math.max(offCentre, math.abs(seen.screenY)), math.min(leastFill, seen.fill)
    if seen.behind or math.abs(seen.screenY) + seen.fill > 1 then
      lost = lost + 1
    end
  end
  print(string.format("%8d %11.3f %11.3f %12d", rate, offCentre, leastFill, lost))
end
