-- profile: gmod
function Muzzle(gun, target)
  gun:SetPos(gun:WorldToLocal(target:GetPos())) -- want: frame-mismatch warning
  gun:SetLocalPos(gun:GetParent():WorldToLocal(target:GetPos()))
  return gun:LocalToWorld(target:GetPos()) -- want: frame-mismatch warning
end

function Look(seat, rider, isRemote)
  local angles = seat:WorldToLocalAngles(rider:EyeAngles())
  if isRemote then
    angles = seat:WorldToLocalAngles(angles) -- want: frame-mismatch hint
  end
  return angles
end

function Untilt(prop, tilt)
  return WorldToLocal(prop:OBBMins(), Angle(), Vector(), tilt) -- want: frame-mismatch hint
end
