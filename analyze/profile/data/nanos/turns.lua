-- The methods of nanos world's Rotator and Quat.
-- Left-handed, +X forward, +Y right, +Z up, degrees.

local TOLERANCE = 1e-6

local function sinCos(degrees)
  local radians = math.rad(degrees)
  return math.sin(radians), math.cos(radians)
end

-- The forward, right and up vectors.
local function axes(r)
  local sp, cp = sinCos(r.Pitch)
  local sy, cy = sinCos(r.Yaw)
  local sr, cr = sinCos(r.Roll)
  return Vector.new(cp * cy, cp * sy, sp),
    Vector.new(sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, -sr * cp),
    Vector.new(-(cr * sp * cy + sr * sy), sr * cy - cr * sp * sy, cr * cp)
end

function Rotator:GetForwardVector()
  local sp, cp = sinCos(self.Pitch % 360)
  local sy, cy = sinCos(self.Yaw % 360)
  return Vector.new(cp * cy, cp * sy, sp)
end

function Rotator:GetRightVector()
  local _, right = axes(self)
  return right
end

function Rotator:GetUpVector()
  local _, _, up = axes(self)
  return up
end

function Rotator:RotateVector(v)
  local forward, right, up = axes(self)
  return forward * v.X + right * v.Y + up * v.Z
end

function Rotator:UnrotateVector(v)
  local forward, right, up = axes(self)
  return Vector.new(forward:Dot(v), right:Dot(v), up:Dot(v))
end

-- Taking each angle into [0, 360) first decides the sign of the result.
function Rotator:Quaternion()
  local sp, cp = sinCos(self.Pitch % 360 * 0.5)
  local sy, cy = sinCos(self.Yaw % 360 * 0.5)
  local sr, cr = sinCos(self.Roll % 360 * 0.5)
  local a, b, c, d = cr * sp, sr * cp, cr * cp, sr * sp
  return Quat.new(a * sy - b * cy, -a * cy - b * sy, c * sy - d * cy, c * cy + d * sy)
end

function Rotator:GetNormalized()
  return Rotator.new(
    NanosMath.NormalizeAxis(self.Pitch), NanosMath.NormalizeAxis(self.Yaw), NanosMath.NormalizeAxis(self.Roll))
end

function Rotator:Normalize()
  local normal = Rotator.GetNormalized(self)
  self.Pitch, self.Yaw, self.Roll = normal.Pitch, normal.Yaw, normal.Roll
end

-- Neither test wraps, so a yaw of 360 is not zero.
function Rotator:IsZero()
  return self.Pitch == 0 and self.Yaw == 0 and self.Roll == 0
end

function Rotator:IsNearlyZero(tolerance)
  local limit = tolerance or TOLERANCE
  return math.abs(self.Pitch) <= limit and math.abs(self.Yaw) <= limit and math.abs(self.Roll) <= limit
end

function Rotator:Equals(other, tolerance)
  local difference = Rotator.new(self.Pitch - other.Pitch, self.Yaw - other.Yaw, self.Roll - other.Roll)
  return difference:GetNormalized():IsNearlyZero(tolerance)
end

local function numberOr(value, default)
  if type(value) == "number" then
    return value
  end
  return default
end

function Rotator.Random(withRoll, min, max)
  local low, high = numberOr(min, -180.0), numberOr(max, 180.0)
  local pitch = NanosMath.RandomFloat(low, high)
  local yaw = NanosMath.RandomFloat(low, high)
  return Rotator.new(pitch, yaw, withRoll and NanosMath.RandomFloat(low, high) or 0.0)
end

-- The conjugate, which is the inverse only of a unit quaternion.
function Quat:Inverse()
  return Quat.new(-self.X, -self.Y, -self.Z, self.W)
end

function Quat:Normalize(tolerance)
  local x, y, z, w = self.X, self.Y, self.Z, self.W
  local squared = x * x + y * y + z * z + w * w
  if squared >= (tolerance or TOLERANCE) then
    local scale = 1 / math.sqrt(squared)
    self.X, self.Y, self.Z, self.W = x * scale, y * scale, z * scale, w * scale
  else
    self.X, self.Y, self.Z, self.W = 0.0, 0.0, 0.0, 1.0
  end
end

local function turn(q, v)
  local axis = Vector.new(q.X, q.Y, q.Z)
  local twist = axis:Cross(v) * 2
  return twist * q.W + v + axis:Cross(twist)
end

function Quat:RotateVector(v)
  return turn(self, v)
end

function Quat:UnrotateVector(v)
  return turn(Quat.Inverse(self), v)
end

function Quat:GetForwardVector()
  return turn(self, Vector.new(1.0, 0.0, 0.0))
end

function Quat:GetRightVector()
  return turn(self, Vector.new(0.0, 1.0, 0.0))
end

function Quat:GetUpVector()
  return turn(self, Vector.new(0.0, 0.0, 1.0))
end

-- At a pitch of exactly ±90, how the turn is split between yaw and roll is rounding noise.
function Quat:Rotator()
  local x, y, z, w = self.X, self.Y, self.Z, self.W
  local rise = z * x - w * y
  local yaw = math.deg(math.atan(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)))
  if math.abs(rise) > 0.4999995 then
    local side = rise < 0 and -1.0 or 1.0
    return Rotator.new(side * 90, yaw, NanosMath.NormalizeAxis(side * yaw - math.deg(2 * math.atan(x, w))))
  end
  local roll = math.deg(math.atan(-2 * (w * x + y * z), 1 - 2 * (x * x + y * y)))
  return Rotator.new(math.deg(math.asin(2 * rise)), yaw, roll)
end
