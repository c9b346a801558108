-- profile: nanos
local function face(actor, point)
  local to = point - actor:GetLocation()
  actor:SetRotation(Rotator(0, math.deg(math.atan(to.X, to.Y)), 0)) -- want: atan2-order warning
end

return face
