-- LÖVR's quaternion type, as its LuaJIT build behaves, faults included.
-- Right-handed, +Y up, -Z forward, radians.

quaternion = {}
quaternion.__index = quaternion

local atan2 = math.atan2 or math.atan

local function new(x, y, z, w)
  return setmetatable({x = x, y = y, z = z, w = w}, quaternion)
end

local function normalised(x, y, z, w)
  local size = math.sqrt(x * x + y * y + z * z + w * w)
  return new(x / size, y / size, z / size, w / size)
end

local function halfAngle(angle)
  return math.sin(angle * 0.5), math.cos(angle * 0.5)
end

quaternion.pack = new
quaternion.identity = new(0.0, 0.0, 0.0, 1.0)

function quaternion.unpack(q)
  return q.x, q.y, q.z, q.w
end

function quaternion.conjugate(q)
  return new(-q.x, -q.y, -q.z, q.w)
end

function quaternion.angleaxis(angle, x, y, z)
  if type(angle) ~= "number" or type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" then
    error("a quaternion needs four numbers: an angle, then the x, y and z of an axis")
  end
  local size = math.sqrt(x * x + y * y + z * z)
  if size > 0 then
    local sin, cos = halfAngle(angle)
    local scale = sin / size
    return new(x * scale, y * scale, z * scale, cos)
  end
  return new(0.0, 0.0, 0.0, 1.0)
end

-- All four results are NaN once w has drifted past 1.
function quaternion.toangleaxis(q)
  local angle, sin = 2 * math.acos(q.w), math.sqrt(1 - q.w * q.w)
  if sin < 1e-6 then
    return angle, q.x, q.y, q.z
  end
  local scale = 1 / sin
  return angle, q.x * scale, q.y * scale, q.z * scale
end

-- Roll acts first, then pitch, then yaw.
function quaternion.euler(pitch, yaw, roll)
  local sp, cp = halfAngle(pitch)
  local sy, cy = halfAngle(yaw)
  local sr, cr = halfAngle(roll)
  local x, y, z, w = cy * sp, sy * cp, sy * sp, cy * cp
  return new(x * cr + y * sr, y * cr - x * sr, w * sr - z * cr, w * cr + z * sr)
end

-- At a pole, the yaw may reach a whole turn either way.
function quaternion.toeuler(q)
  local x, y, z, w = q.x, q.y, q.z, q.w
  local rise = x * w - y * z
  local pole = (0.5 - 1e-6) * (x * x + y * y + z * z + w * w)
  if rise > pole then
    return math.pi / 2, 2 * atan2(y, x), 0.0
  elseif rise < -pole then
    return -math.pi / 2, -2 * atan2(y, x), 0.0
  end
  return math.asin(2 * rise),
    atan2(2 * (w * y + z * x), 1 - 2 * (x * x + y * y)),
    atan2(2 * (w * z + x * y), 1 - 2 * (z * z + x * x))
end

function quaternion.direction(q)
  local x, y, z, w = q.x, q.y, q.z, q.w
  return vector.pack(-2 * x * z - 2 * w * y, 2 * w * x - 2 * y * z, 2 * x * x - 1 + 2 * y * y)
end

-- Opposite vectors give no rotation at all, and so may long ones.
function quaternion.between(from, to)
  local cos = vector.dot(from, to)
  if math.abs(cos) > 0.99999 then
    return quaternion.identity
  end
  local axis = vector.cross(from, to)
  return normalised(axis.x, axis.y, axis.z, 1 + cos)
end

-- The component that is largest for this basis comes first, with the others in proportion.
local function scaledBy(largest, x, y, z, w)
  local scale = 0.5 / math.sqrt(largest)
  return new(x * scale, y * scale, z * scale, w * scale)
end

local function fromBasis(right, up, back)
  if back.z < 0 and right.x > up.y then
    local x = 1 + right.x - up.y - back.z
    return scaledBy(x, x, right.y + up.x, back.x + right.z, up.z - back.y)
  elseif back.z < 0 then
    local y = 1 - right.x + up.y - back.z
    return scaledBy(y, right.y + up.x, y, up.z + back.y, back.x - right.z)
  elseif right.x < -up.y then
    local z = 1 - right.x - up.y + back.z
    return scaledBy(z, back.x + right.z, up.z + back.y, z, right.y - up.x)
  end
  local w = 1 + right.x + up.y + back.z
  return scaledBy(w, up.z - back.y, back.x - right.z, right.y - up.x, w)
end

local function rightOf(back, up)
  local right = vector.cross(up, back)
  if vector.length(right) ~= 0 then
    return right
  elseif math.abs(back.x) < 0.9 then
    return vector.pack(0.0, back.z, -back.y)
  end
  return vector.pack(back.z, 0.0, -back.x)
end

function quaternion.lookdir(direction, up)
  if vector.length(direction) == 0 then
    return quaternion.identity
  end
  local back = vector.normalize(vector.pack(-direction.x, -direction.y, -direction.z))
  local right = vector.normalize(rightOf(back, up or vector.up))
  return fromBasis(right, vector.cross(back, right), back)
end

-- To go the short way it negates a, so t = 0 may give -a.
function quaternion.slerp(a, b, t)
  local dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w
  local cos = math.abs(dot)
  if cos >= 1 then
    return a
  end
  local sign, sin = dot < 0 and -1.0 or 1.0, math.sqrt(1 - cos * cos)
  if sin < 0.05 then
    local s = sign * (1 - t)
    return normalised(a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t)
  end
  local angle = math.acos(cos)
  local ofA, ofB = sign * math.sin((1 - t) * angle) / sin, math.sin(t * angle) / sin
  return new(a.x * ofA + b.x * ofB, a.y * ofA + b.y * ofB, a.z * ofA + b.z * ofB, a.w * ofA + b.w * ofB)
end

local function compose(a, b)
  return new(
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
    a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z)
end

-- A quaternion that is not of unit length also scales v, by its squared length.
local function rotate(q, v)
  local keep = q.w * q.w - (q.x * q.x + q.y * q.y + q.z * q.z)
  local along, around = 2 * (q.x * v.x + q.y * v.y + q.z * v.z), 2 * q.w
  return vector.pack(
    v.x * keep + q.x * along + (q.y * v.z - q.z * v.y) * around,
    v.y * keep + q.y * along + (q.z * v.x - q.x * v.z) * around,
    v.z * keep + q.z * along + (q.x * v.y - q.y * v.x) * around)
end

function quaternion.__mul(q, other)
  if other.w then
    return compose(q, other)
  end
  return rotate(q, other)
end

function quaternion.__tostring(q)
  return string.format("%f, %f, %f, %f", q.x, q.y, q.z, q.w)
end

setmetatable(quaternion, {
  __call = function(_, angle, x, y, z)
    if not angle then
      return new(0.0, 0.0, 0.0, 1.0)
    elseif type(angle) == "table" then
      return angle
    end
    return quaternion.angleaxis(angle, x, y, z)
  end,
})
