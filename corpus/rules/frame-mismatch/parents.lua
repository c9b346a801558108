-- profile: gmod
function ENT:Light(lamp, flame)
  lamp:SetLocalPos(self:GetPos()) -- want: frame-mismatch hint
  flame:SetParent(self)
  flame:SetLocalPos(self:GetPos()) -- want: frame-mismatch warning
end

function ENT:Send(other, cargo)
  cargo:SetPos(other:GetPos() + self:WorldToLocal(cargo:GetPos())) -- want: frame-mismatch hint
end
