-- profile: love
local M = {}

function M.sees(guard, x, y)
  local off = math.acos(math.min(1, math.max(-1, guard.dx * x + guard.dy * y)))
  return off < 45 -- want: mixed-angle-units warning "fixed: return off < math.rad(45)"
end

function M.sprite(x, y)
  return math.deg(math.atan2(y, x)) + math.pi / 2 -- want: mixed-angle-units warning
end

function M.look(body, dy)
  return math.max(-89, math.min(89, body:getAngle() + dy)) -- want: mixed-angle-units
end

function M.back(self)
  self.rotation = self.rotation + 180 -- want: mixed-angle-units
  love.graphics.rotate(self.rotation)
end

function M.fan(x, y, spreadDeg)
  return math.atan2(y, x) + spreadDeg -- want: mixed-angle-units hint
end

function M.both(a, x, y)
  return math.sin(math.rad(a)), a + math.atan2(y, x) -- want: mixed-angle-units warning
end

return M
