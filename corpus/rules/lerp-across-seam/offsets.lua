-- profile: gmod
-- An Angle also serves for a small offset, which never comes near the seam.
function SWEP:Sway(share)
  self.Lag = LerpAngle(0.05, self.Lag, self.Kick)
  self.Shown = Lerp(share, self.Shown, self.Lag.y) -- want: lerp-across-seam hint
end

function SWEP:Follow(share)
  self.Yaw = Lerp(share, self.Yaw, self:GetOwner():EyeAngles().y) -- want: lerp-across-seam warning
end
