-- profile: love
local Turret = {}

-- More than a whole turn apart, the plain comparison picks the right way again.
function Turret:track(dx, dy)
  local goal = math.atan2(dy, dx) + math.pi * 3
  if math.abs(self.angle - goal) % (2 * math.pi) < math.pi then
    if self.angle < goal then self.angle = self.angle + 0.1 else self.angle = self.angle - 0.1 end -- want: lerp-across-seam hint
  end
  self.angle = self.angle % (2 * math.pi)
end

-- The second branch is reached only when the two are close.
function Turret:settle(body, dx, dy)
  local now, goal = body:getAngle(), math.atan2(dy, dx)
  if self.isAwake and math.abs(goal - now) > 0.1 then
    self:swing()
  elseif self.isAwake then
    body:setAngle((now * 5 + goal) / 6) -- want: lerp-across-seam hint
  end
end

return Turret
