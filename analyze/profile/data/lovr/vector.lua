-- LÖVR's vector type, as its LuaJIT build behaves. No operation changes its operands.

vector = {}
vector.__index = vector

local function new(x, y, z)
  return setmetatable({x = x, y = y, z = z}, vector)
end

-- One number fills all three components, and two leave z at 0.
function vector.pack(x, y, z)
  if y then
    return new(x, y, z or 0.0)
  end
  return new(x, x, z or x)
end

function vector.unpack(v)
  return v.x, v.y, v.z
end

local function dot(a, b)
  return a.x * b.x + a.y * b.y + a.z * b.z
end

local function cross(a, b)
  return new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
end

local function length(v)
  return math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z)
end

vector.dot = dot
vector.cross = cross
vector.length = length

function vector.distance(a, b)
  return length(new(a.x - b.x, a.y - b.y, a.z - b.z))
end

function vector.normalize(v)
  local size = length(v)
  if size == 0 then
    return v
  end
  return new(v.x / size, v.y / size, v.z / size)
end

local atan2 = math.atan2 or math.atan

-- With an axis, the angle is negative when a turns clockwise about it to reach b.
function vector.angle(a, b, axis)
  local normal = cross(a, b)
  local angle = atan2(length(normal), dot(a, b))
  if axis and dot(normal, axis) < 0 then
    return -angle
  end
  return angle
end

function vector.lerp(a, b, t)
  return new(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t)
end

function vector.rotate(v, q)
  return q * v
end

-- A number on either side of an operator stands for three equal components.
local function components(operand)
  if type(operand) == "number" then
    return operand, operand, operand
  end
  return operand.x, operand.y, operand.z
end

function vector.__add(a, b)
  local ax, ay, az = components(a)
  local bx, by, bz = components(b)
  return new(ax + bx, ay + by, az + bz)
end

function vector.__sub(a, b)
  local ax, ay, az = components(a)
  local bx, by, bz = components(b)
  return new(ax - bx, ay - by, az - bz)
end

function vector.__mul(a, b)
  local ax, ay, az = components(a)
  local bx, by, bz = components(b)
  return new(ax * bx, ay * by, az * bz)
end

function vector.__div(a, b)
  local ax, ay, az = components(a)
  local bx, by, bz = components(b)
  return new(ax / bx, ay / by, az / bz)
end

function vector.__unm(v)
  return new(-v.x, -v.y, -v.z)
end

function vector.__tostring(v)
  return string.format("%f, %f, %f", v.x, v.y, v.z)
end

setmetatable(vector, {
  __call = function(_, x, y, z)
    if type(x) == "table" then
      return x
    end
    if x and type(x) ~= "number" then
      error("the components of a vector must be numbers")
    end
    return vector.pack(x or 0.0, y, z)
  end,
})

vector.zero = new(0.0, 0.0, 0.0)
vector.one = new(1.0, 1.0, 1.0)
vector.right = new(1.0, 0.0, 0.0)
vector.left = new(-1.0, 0.0, 0.0)
vector.up = new(0.0, 1.0, 0.0)
vector.down = new(0.0, -1.0, 0.0)
vector.forward = new(0.0, 0.0, -1.0)
vector.back = new(0.0, 0.0, 1.0)
vector.backward = new(0.0, 0.0, 1.0)
