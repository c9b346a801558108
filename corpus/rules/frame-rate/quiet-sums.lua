-- profile: love
local Bird = {}

function Bird:update(dt)
  self.ay = self.ay + 30
  self.vy = self.vy + self.ay * dt
  self.x = self.x + self.vx * dt
  self.y = self.y + 9.8 * dt * dt
  if not self.isFlying then
    self.isFlying = true
    self.height = self.height + 10
  end
  self.ay = 0
end

return Bird
