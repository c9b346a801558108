-- profile: nanos
function Halfway(a, b, t)
  local from, to = a:GetRotation():Quaternion(), b:GetRotation():Quaternion()
  local q = from * (1 - t) + to * t -- want: unnormalized-quaternion warning
  return q:Rotator()
end

function HalfwayNormalised(a, b, t)
  local q = a:GetRotation():Quaternion() * (1 - t) + b:GetRotation():Quaternion() * t
  q:Normalize()
  return q:Rotator()
end
