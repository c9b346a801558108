-- profile: love
local Rock = {}
local GRAVITY, EVERY = 600, 0.5

function Rock:update(dt)
  self.fall = self.fall + GRAVITY * dt
  self.depth = self.depth + self.fall -- want: frame-rate warning "a velocity"
  self.spin = self.spin + 3 -- want: frame-rate warning "runs with it"
  self.wobble = self.wobble + 0.02 -- want: frame-rate hint
  self.drift = self.drift + self.windSpeed * dt * dt -- want: frame-rate warning "twice"
  self.yaw = self.yaw + math.max(-self.turnSpeed, math.min(self.turnSpeed, self.goal - self.yaw)) -- want: frame-rate warning
  self.age = self.age + 2 * dt
  self.heat = self.heat + 2 * dt
  self.glow = self.glow + 2 * dt

  -- A timer is wound back.
  self.wait = self.wait + dt
  while self.wait > EVERY do
    self.wait = self.wait - EVERY
  end
end

function Rock:sink(dt)
  self.age = self.age + dt
  if self.age > 3 then
    self.fall = self.fall + GRAVITY -- want: frame-rate warning "per second"
  end
end

return Rock
