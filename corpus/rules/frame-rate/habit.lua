-- profile: love
local Rock = {}
local GRAVITY, EVERY = 600, 0.5

function Rock:update(dt)
  self.fall = self.fall + GRAVITY * dt
  self.depth = self.depth + self.fall -- want: frame-rate warning "a velocity"
  self.spin = self.spin + 0.02 -- want: frame-rate warning "runs with it"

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
