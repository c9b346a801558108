-- profile: gmod
function ENT:IsLookedAt(ply)
  local toward = (self:GetPos() - ply:EyePos()):GetNormalized()
  return math.acos(ply:GetAimVector():Dot(toward)) < 0.1 -- want: nan-domain hint
end

function ENT:Think()
  local ahead = self:GetForward()
  if self.Before then
    self.Turned = math.acos(ahead:Dot(self.Before)) -- want: nan-domain warning
  end
  self.Before = ahead
end

function IsAside(a, b)
  return math.deg(math.acos(a:GetNormalized():Dot(b:GetNormalized()))) > 30 -- want: nan-domain hint
end
