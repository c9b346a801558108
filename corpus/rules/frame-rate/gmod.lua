-- profile: gmod
local zoom, fade, turn = 90, 0, 0

hook.Add("HUDPaint", "scope", function()
  zoom = Lerp(0.1, zoom, 40) -- want: frame-rate hint
  fade = math.Approach(fade, 255, 5) -- want: frame-rate warning
  turn = math.ApproachAngle(turn, 90, 120 * FrameTime())
end)

hook.Add("Tick", "scope", function()
  fade = fade * 0.9
end)

function ENT:Think()
  if not self:GetNWBool("lit", false) then return end
  self.Glow = math.Clamp((self.Glow or 0) + 10, 0, 1) -- want: frame-rate warning "suits a whole second"
end
