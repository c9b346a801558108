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

function Bird:drift(dt)
  self.z = self.z + self.vz * dt
  self.wait = self.wait + dt
  if self.wait < 0.025 then return end
  self.wait = self.wait % 0.025
  self.angle = self.angle + self.turnSpeed
end

return Bird
