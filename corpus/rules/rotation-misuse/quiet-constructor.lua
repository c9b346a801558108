-- profile: gmod
function ENT:Centre()
  local at = self:OBBCenter()
  Vector(at.x, at.y, at.z)
  return at
end
