-- How nanos world's structs are made, combined and printed. A missing component
-- takes the value of the first, so Rotator(10, 20) has a roll of 10.
-- Components are always floats here, where the engine keeps an integer as one.

Vector = {}
Vector.__index = Vector
Vector2D = {}
Vector2D.__index = Vector2D
Quat = {}
Quat.__index = Quat
Rotator = {}
Rotator.__index = Rotator

local function component(value, default)
  if type(value) == "number" then
    return value * 1.0
  elseif value == nil then
    return default
  end
  return (tonumber(value) or default) * 1.0
end

function Vector.new(x, y, z)
  local first = component(x, 0.0)
  return setmetatable({X = first, Y = component(y, first), Z = component(z, first)}, Vector)
end

function Vector2D.new(x, y)
  local first = component(x, 0.0)
  return setmetatable({X = first, Y = component(y, first)}, Vector2D)
end

function Quat.new(x, y, z, w)
  local first = component(x, 0.0)
  return setmetatable({X = first, Y = component(y, first), Z = component(z, first), W = component(w, first)}, Quat)
end

function Rotator.new(pitch, yaw, roll)
  local first = component(pitch, 0.0)
  return setmetatable({Pitch = first, Yaw = component(yaw, first), Roll = component(roll, first)}, Rotator)
end

setmetatable(Vector, {__call = function(_, x, y, z) return Vector.new(x, y, z) end})
setmetatable(Vector2D, {__call = function(_, x, y) return Vector2D.new(x, y) end})
setmetatable(Quat, {__call = function(_, x, y, z, w) return Quat.new(x, y, z, w) end})
setmetatable(Rotator, {__call = function(_, pitch, yaw, roll) return Rotator.new(pitch, yaw, roll) end})

-- A number stands for equal components. Only + and * take one on the left.

local function xyz(operand)
  if type(operand) == "number" then
    return operand, operand, operand
  end
  return operand.X, operand.Y, operand.Z
end

function Vector.__add(a, b)
  local ax, ay, az = xyz(a)
  local bx, by, bz = xyz(b)
  return Vector.new(ax + bx, ay + by, az + bz)
end

function Vector.__mul(a, b)
  local ax, ay, az = xyz(a)
  local bx, by, bz = xyz(b)
  return Vector.new(ax * bx, ay * by, az * bz)
end

function Vector.__sub(a, b)
  local x, y, z = xyz(b)
  return Vector.new(a.X - x, a.Y - y, a.Z - z)
end

function Vector.__div(a, b)
  local x, y, z = xyz(b)
  return Vector.new(a.X / x, a.Y / y, a.Z / z)
end

-- The cross product.
function Vector.__pow(a, b)
  return Vector.new(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X)
end

-- Subtracting leaves a zero positive, as negating the integer 0 does.
function Vector.__unm(v)
  return Vector.new(0 - v.X, 0 - v.Y, 0 - v.Z)
end

function Vector.__eq(a, b)
  return a.X == b.X and a.Y == b.Y and a.Z == b.Z
end

function Vector.__tostring(v)
  return string.format("Vector(X = %.2f, Y = %.2f, Z = %.2f)", v.X, v.Y, v.Z)
end

local function xy(operand)
  if type(operand) == "number" then
    return operand, operand
  end
  return operand.X, operand.Y
end

function Vector2D.__add(a, b)
  local ax, ay = xy(a)
  local bx, by = xy(b)
  return Vector2D.new(ax + bx, ay + by)
end

function Vector2D.__mul(a, b)
  local ax, ay = xy(a)
  local bx, by = xy(b)
  return Vector2D.new(ax * bx, ay * by)
end

function Vector2D.__sub(a, b)
  local x, y = xy(b)
  return Vector2D.new(a.X - x, a.Y - y)
end

function Vector2D.__div(a, b)
  local x, y = xy(b)
  return Vector2D.new(a.X / x, a.Y / y)
end

function Vector2D.__unm(v)
  return Vector2D.new(0 - v.X, 0 - v.Y)
end

function Vector2D.__eq(a, b)
  return a.X == b.X and a.Y == b.Y
end

function Vector2D.__tostring(v)
  return string.format("Vector2D(X = %.2f, Y = %.2f)", v.X, v.Y)
end

local function angles(operand)
  if type(operand) == "number" then
    return operand, operand, operand
  end
  return operand.Pitch, operand.Yaw, operand.Roll
end

-- None of these wraps, and none composes two rotations.
function Rotator.__add(a, b)
  local ap, ay, ar = angles(a)
  local bp, by, br = angles(b)
  return Rotator.new(ap + bp, ay + by, ar + br)
end

function Rotator.__mul(a, b)
  local ap, ay, ar = angles(a)
  local bp, by, br = angles(b)
  return Rotator.new(ap * bp, ay * by, ar * br)
end

function Rotator.__sub(a, b)
  local pitch, yaw, roll = angles(b)
  return Rotator.new(a.Pitch - pitch, a.Yaw - yaw, a.Roll - roll)
end

function Rotator.__tostring(r)
  return string.format("Rotator(Pitch = %.2f, Yaw = %.2f, Roll = %.2f)", r.Pitch, r.Yaw, r.Roll)
end

function Quat.__add(a, b)
  return Quat.new(a.X + b.X, a.Y + b.Y, a.Z + b.Z, a.W + b.W)
end

function Quat.__sub(a, b)
  return Quat.new(a.X - b.X, a.Y - b.Y, a.Z - b.Z, a.W - b.W)
end

local function scaled(q, s)
  return Quat.new(q.X * s, q.Y * s, q.Z * s, q.W * s)
end

-- The Hamilton product in its form with eight multiplications, which rounds as the engine does.
local function hamilton(a, b)
  local inW, inZ, inY = (a.Z + a.X) * (b.X + b.Y), (a.W + a.Y) * (b.W - b.Z), (a.W - a.Y) * (b.W + b.Z)
  local inX = inW + inZ + inY
  local common = ((a.Z - a.X) * (b.X - b.Y) + inX) * 0.5
  return Quat.new(
    (a.W + a.X) * (b.W + b.X) + common - inX,
    (a.W - a.X) * (b.Y + b.Z) + common - inY,
    (a.Y + a.Z) * (b.W - b.X) + common - inZ,
    (a.Z - a.Y) * (b.Y - b.Z) + common - inW)
end

function Quat.__mul(a, b)
  if type(a) == "number" then
    return scaled(b, a)
  elseif type(b) == "number" then
    return scaled(a, b)
  end
  return hamilton(a, b)
end

function Quat.__tostring(q)
  return string.format("Quat(X = %.4f, Y = %.4f, Z = %.4f, W = %.4f)", q.X, q.Y, q.Z, q.W)
end
