-- profile: gmod
local normalize = FindMetaTable("Angle").Normalize

function ENT:Look(offset)
  local look = self:WorldToLocal(offset):Angle()
  normalize(look)
  self:SetPoseParameter("head_yaw", math.Clamp(look.yaw, -60, 60))
end

function ENT:Aim(offset)
  local aim = self:WorldToLocal(offset):Angle()
  aim:Normalize()
  self:SetPoseParameter("aim_pitch", math.Clamp(aim.pitch, -45, 45))
end
