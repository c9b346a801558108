-- profile: gmod
function Sparks(emitter, origin, normal)
  local particle = emitter:Add("effects/spark", origin)
  local angles = normal:Angle()
  particle:SetAngles(angles:RotateAroundAxis(normal, 90)) -- want: rotation-misuse error
  local away = origin - EyePos()
  away:GetNormalized() -- want: rotation-misuse warning "away:Normalize()"
  away:Normalize()
end
