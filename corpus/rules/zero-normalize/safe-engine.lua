-- profile: gmod
return function(from, to)
  local direction = to:GetPos() - from:GetPos()
  direction:Normalize()
  return direction, (from:GetPos() - to:GetPos()):GetNormalized()
end
