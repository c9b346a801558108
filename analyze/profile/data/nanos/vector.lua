-- The methods of nanos world's Vector.

local TOLERANCE = 1e-6

function Vector:Dot(other)
  return self.X * other.X + self.Y * other.Y + self.Z * other.Z
end

function Vector:Cross(other)
  return Vector.__pow(self, other)
end

function Vector:SizeSquared()
  return Vector.Dot(self, self)
end

function Vector:Size()
  return math.sqrt(Vector.Dot(self, self))
end

function Vector:DistanceSquared(other)
  local x, y, z = other.X - self.X, other.Y - self.Y, other.Z - self.Z
  return x * x + y * y + z * z
end

function Vector:Distance(other)
  return math.sqrt(Vector.DistanceSquared(self, other))
end

function Vector:IsNear(other, radius)
  return Vector.DistanceSquared(self, other) < radius * radius
end

function Vector:IsZero()
  return self.X == 0 and self.Y == 0 and self.Z == 0
end

local function allWithin(x, y, z, limit)
  return math.abs(x) <= limit and math.abs(y) <= limit and math.abs(z) <= limit
end

function Vector:IsNearlyZero(tolerance)
  return allWithin(self.X, self.Y, self.Z, tolerance or TOLERANCE)
end

function Vector:Equals(other, tolerance)
  return allWithin(self.X - other.X, self.Y - other.Y, self.Z - other.Z, tolerance or TOLERANCE)
end

function Vector:GetUnsafeNormal()
  return self * (1 / Vector.Size(self))
end

-- Here and in Normalize the tolerance is on the squared length.
function Vector:GetSafeNormal(tolerance)
  local squared = Vector.Dot(self, self)
  if squared < (tolerance or TOLERANCE) and squared ~= 1 then
    return Vector.new(0.0, 0.0, 0.0)
  end
  return Vector.GetUnsafeNormal(self)
end

function Vector:Normalize(tolerance)
  if Vector.Dot(self, self) > (tolerance or TOLERANCE) then
    local scale = 1 / Vector.Size(self)
    self.X, self.Y, self.Z = self.X * scale, self.Y * scale, self.Z * scale
    return true
  end
  return false
end

local function pitchAndYaw(v)
  return math.atan(v.Z, math.sqrt(v.X * v.X + v.Y * v.Y)), math.atan(v.Y, v.X)
end

function Vector:ToOrientationRotator()
  local pitch, yaw = pitchAndYaw(self)
  return Rotator.new(math.deg(pitch), math.deg(yaw), 0.0)
end

function Vector:ToOrientationQuat()
  local pitch, yaw = pitchAndYaw(self)
  local sp, cp = math.sin(pitch * 0.5), math.cos(pitch * 0.5)
  local sy, cy = math.sin(yaw * 0.5), math.cos(yaw * 0.5)
  return Quat.new(sp * sy, -sp * cy, cp * sy, cp * cy)
end
