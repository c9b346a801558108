-- profile: gmod
-- A lens of some library's, whose methods are only called as the engine's are.
function Zoom(lens)
  print(math.deg(lens:GetFOV())) -- want: angle-unit hint
end

function Reset(lens)
  lens:SetFOV(math.rad(75)) -- want: angle-unit hint
end
