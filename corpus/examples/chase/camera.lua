-- A chase camera that trails its subject, looks at it, and banks with it.

local M = require("locust.control.controlMath")

local camera = {FOV = 60}

local DISTANCE, HEIGHT = 14, 4
local POSITION_LAG, AIM_LAG, ROLL_LAG = 0.5, 0.05, 0.3

-- The place behind and above the subject, whose nose is +Z.
local function seat(subject)
  local x, y, z = M.rotate(M.yawPitchRoll(subject.yaw, subject.pitch, 0), 0, HEIGHT, -DISTANCE)
  return {x = subject.position.x + x, y = subject.position.y + y, z = subject.position.z + z}
end

local function ease(from, to, share)
  return {
    x = from.x + (to.x - from.x) * share,
    y = from.y + (to.y - from.y) * share,
    z = from.z + (to.z - from.z) * share,
  }
end

local function view(position, aim, roll)
  local rotation = M.lookRotation(aim.x - position.x, aim.y - position.y, aim.z - position.z, roll)
  return {position = position, rotation = rotation, aim = aim, roll = roll}
end

function camera.new(subject)
  return view(seat(subject), subject.position, subject.roll)
end

-- Returns the camera as it is dt seconds later.
function camera.follow(previous, subject, dt)
  return view(
    ease(previous.position, seat(subject), M.lag(dt, POSITION_LAG)),
    ease(previous.aim, subject.position, M.lag(dt, AIM_LAG)),
    previous.roll + M.angleTo(previous.roll, subject.roll) * M.lag(dt, ROLL_LAG))
end

return camera
