-- profile: love
local lens = {}

function lens.init(self)
  if self.fov > 0 then
    self.fov = math.rad(self.fov)
    self.height = math.tan(self.fov * 0.5)
  end
  lens.current = { fov = self.fov }
end

function lens.scale()
  return math.tan(lens.current.fov / 2)
end

function lens.wobble(t, rad)
  return math.sin(t * 90) * rad + math.sin(t) + math.sin(t * 2 * math.pi), 2 * math.pi * rad > 180
end

function lens.either(angle, inDegrees)
  if inDegrees then angle = math.rad(angle) end
  return math.sin(angle)
end

function lens.noise(x, y)
  return math.sin(x * 12.9898 + y * 78.233) * 43758.5453 % 1
end

function lens.half(degrees)
  return math.sin(degrees * math.pi / 360), math.cos(math.rad(degrees) / 2)
end

function lens.late(y, x)
  local deg = math.atan2(y, x)
  deg = deg * 180 / math.pi
  return deg
end

function lens.gauge(speed)
  return math.cos(math.rad(135 + speed / 200 * 270))
end

return lens
