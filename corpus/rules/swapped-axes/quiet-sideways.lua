-- profile: gmod
function ENT:StandAcross(player)
  local view = player:EyeAngles()
  self:SetAngles(Angle(view.r, view.y + 90, view.p))
end
