-- profile: roblox
local Sight = {}

function Sight.angleTo(head, target)
  local toward = (target.Position - head.Position).Unit
  return math.acos(head.CFrame.LookVector:Dot(toward)) -- want: nan-domain warning "math.clamp("
end

function Sight.clamped(head, toward)
  return math.acos(math.clamp(head.CFrame.LookVector:Dot(toward), -1, 1))
end

function Sight.slope(hit)
  return math.acos(hit.Normal.Unit:Dot(Vector3.yAxis)), math.asin(hit.CFrame.LookVector.Y)
end

return Sight
