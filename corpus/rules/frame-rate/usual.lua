-- profile: love
local Spark, Moth = {}, {}

function Spark:update(dt)
  self.x = self.x + self.vx * dt
  self.y = self.y + self.vy * dt
  self.glow = self.glow - 2 * dt
end

function Moth:update(dt)
  if self.mode == "dive" then
    self.height = self.height - self.diveSpeed -- want: frame-rate warning "with self.diveSpeed = 2, in one second it adds -60"
  end
  -- A table that is made anew each frame keeps nothing.
  local label = { x = self.x, y = self.height }
  label.y = label.y - 12
  self.label = label
  -- An offset that is added and taken off again moves nothing.
  self.x = self.x + self.margin
  self.x = math.max(self.x, 0) - self.margin
end

return { Spark, Moth }
