-- nanos world's NanosMath, faults included.

NanosMath = {}

function NanosMath.Round(value, decimals)
  local scale = 10 ^ (decimals or 0)
  return math.floor(value * scale + 0.5) / scale
end

function NanosMath.Clamp(value, low, high)
  return math.min(math.max(value, low), high)
end

function NanosMath.ClampAxis(degrees)
  return degrees % 360
end

function NanosMath.NormalizeAxis(degrees)
  local wrapped = degrees % 360
  if wrapped > 180 then
    return wrapped - 360
  end
  return wrapped
end

function NanosMath.RandomFloat(low, high)
  return low + math.random() * (high - low)
end

local function share(dt, speed)
  return NanosMath.Clamp(dt * speed, 0, 1)
end

-- It takes a root where a square was meant, so it never snaps to a target below.
function NanosMath.FInterpTo(current, target, dt, speed)
  if speed <= 0 or math.sqrt(target - current) < 1e-5 then
    return target
  end
  return current + (target - current) * share(dt, speed)
end

function NanosMath.VInterpTo(current, target, dt, speed)
  if speed <= 0 or (target - current):IsNearlyZero() then
    return target
  end
  return current + (target - current) * share(dt, speed)
end

function NanosMath.RInterpTo(current, target, dt, speed)
  if speed <= 0 then
    return target
  end
  local gap = (target - current):GetNormalized()
  if gap:IsNearlyZero() then
    return target
  end
  return (current + gap * share(dt, speed)):GetNormalized()
end

-- It stalls within a step of the target, and jumps there when the step is 0.
function NanosMath.VInterpConstantTo(current, target, dt, speed)
  local gap, step = target - current, speed * dt
  local distance = gap:Size()
  if distance > step then
    if step > 0 then
      return current + gap / distance * step
    end
    return target
  end
  return current
end

-- It returns the step alone, without adding current.
function NanosMath.RInterpConstantTo(current, target, dt, speed)
  if dt == 0 or current == target then
    return current
  elseif speed <= 0 then
    return target
  end
  local gap, step = (target - current):GetNormalized(), speed * dt
  local pitch = NanosMath.Clamp(gap.Pitch, -step, step)
  local yaw = NanosMath.Clamp(gap.Yaw, -step, step)
  local roll = NanosMath.Clamp(gap.Roll, -step, step)
  return Rotator.new(pitch, yaw, roll):GetNormalized()
end

function NanosMath.RelativeTo(location, rotation, actor)
  local offset = location - actor:GetLocation()
  local undo = actor:GetRotation():Quaternion():Inverse()
  return undo:RotateVector(offset) / actor:GetScale(), (undo * rotation:Quaternion()):Rotator()
end

-- It scales along the world's axes and adds the rotators, so it does not undo RelativeTo.
function NanosMath.LocalToWorld(location, rotation, actor)
  local origin, facing, scale = actor:GetLocation(), actor:GetRotation(), actor:GetScale()
  return origin
    + facing:GetForwardVector() * scale * location.X
    + facing:GetRightVector() * scale * location.Y
    + facing:GetUpVector() * scale * location.Z,
    facing + rotation
end
