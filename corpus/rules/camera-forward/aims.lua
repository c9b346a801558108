-- profile: lovr
local function yawOnly(pass, eye, subject)
  local yaw = math.atan2(subject.x - eye.x, subject.z - eye.z)
  pass:setViewPose(1, eye.x, eye.y, eye.z, yaw, 0, 1, 0) -- want: camera-forward warning "+ math.pi"
end

local function byEuler(pass, a, b)
  local d = (b - a):normalize()
  local q = quaternion.euler(math.asin(d.y), math.atan2(d.x, d.z), 0)
  pass:setViewPose(1, a, q) -- want: camera-forward warning
end

local function wrongEnd(pass, a, b)
  pass:setViewPose(1, a, quaternion.lookdir(a - b)) -- want: camera-forward warning "already turns -Z"
end

local function turnedTwice(pass, a, b)
  local q = quaternion.lookdir(b - a) * quaternion.angleaxis(math.pi, 0, 1, 0)
  pass:setViewPose(1, a, q) -- want: camera-forward warning
end

local function fromPlusZ(pass, a, b)
  local flat = vector(b.x - a.x, 0, b.z - a.z):normalize()
  pass:setViewPose(1, a, quaternion.between(vector(0, 0, 1), flat)) -- want: camera-forward warning
end

local function oldStyle(pass, x, z, tx, tz)
  local pose = mat4():translate(x, 2, z):rotate(math.atan2(tx - x, tz - z), 0, 1, 0)
  pass:setViewPose(1, pose) -- want: camera-forward warning
end

local function orbit(pass, centre, angle)
  local eye = centre - vector(math.sin(angle), 0, math.cos(angle)) * 8
  pass:setViewPose(1, eye, quaternion.angleaxis(angle, 0, 1, 0)) -- want: camera-forward warning
end

return { yawOnly, byEuler, wrongEnd, turnedTwice, fromPlusZ, oldStyle, orbit }
