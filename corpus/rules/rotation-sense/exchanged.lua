-- profile: love
local Tank = {}

function Tank:drive(dt)
  self.x = self.x + math.sin(self.angle) * self.speed * dt
  self.y = self.y + math.cos(self.angle) * self.speed * dt
end

function Tank:muzzle()
  return { x = math.sin(self.angle) * 12, y = math.cos(self.angle) * 12 }
end

function Tank:ahead()
  return { x = math.cos(self.angle), y = math.sin(self.angle) } -- want: rotation-sense warning "exchange the sine and the cosine"
end

function Tank:aim()
  return { x = math.cos(self.turret), y = math.sin(self.turret) }
end

function Tank:aside()
  return { x = -math.sin(self.turret), y = math.cos(self.turret) }
end

return Tank
