-- profile: lovr
local function reversed(pass, eye, subject)
  pass:setViewPose(1, eye.x, eye.y, eye.z, math.atan2(eye.x - subject.x, eye.z - subject.z), 0, 1, 0)
end

local function halfTurn(pass, a, b)
  local d = b - a
  pass:setViewPose(1, a, quaternion.euler(0, math.atan2(d.x, d.z) + math.pi, 0))
end

local function library(pass, a, b)
  pass:setViewPose(1, a, quaternion.lookdir(b - a))
end

local function model(pass, statue, visitor)
  local d = visitor - statue
  pass:cube(statue, 1, quaternion.angleaxis(math.atan2(d.x, d.z), 0, 1, 0))
end

local function rearMirror(pass, car, ahead)
  pass:setViewPose(1, car, quaternion.lookdir(car - ahead))
end

local function glance(pass, a, b, held)
  local q = quaternion.lookdir(b - a)
  if held then q = q * quaternion.angleaxis(math.pi, 0, 1, 0) end
  pass:setViewPose(1, a, q)
end

local function orbit(pass, centre, angle)
  local offset = vector(math.sin(angle), 0, math.cos(angle)) * 8
  pass:setViewPose(1, centre + offset, quaternion.angleaxis(math.atan2(offset.x, offset.z), 0, 1, 0))
end

local function firstPerson(pass, head, q)
  pass:setViewPose(1, head + q * vector(0, 0, -0.2), q)
end

local function boom(pass, centre, q)
  pass:setViewPose(1, centre + q * vector(0, 0, 6), q)
end

return { reversed, halfTurn, library, model, rearMirror, glance, orbit, firstPerson, boom }
