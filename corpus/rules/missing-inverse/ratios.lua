-- profile: gmod
local M = {}

function M.climb(from, to)
  local dx, dy, dz = to.x - from.x, to.y - from.y, to.z - from.z
  local pitch = math.sin(dz / math.sqrt(dx * dx + dy * dy + dz * dz)) -- want: missing-inverse warning "math.asin("
  return pitch
end

function M.spread(a, b)
  return math.deg(math.cos(a:Dot(b))) -- want: missing-inverse warning "takes radians"
end

function M.ramp(rise, run)
  return math.tan(rise / run) * 180 / math.pi -- want: missing-inverse warning "math.atan2(rise, run)"
end

function M.bearing(v)
  return math.tan(v.y / v.x) -- want: missing-inverse warning
end

function M.guess(a, b)
  local angle = math.tan(a / b) -- want: missing-inverse hint
  return angle
end

function M.sway(t, period, amount)
  local angle = math.sin(t / period) * amount
  local roll = math.sin(CurTime() / period)
  return angle, roll, math.deg(math.sin(t / period))
end

function M.ring(i, count, arc, radius)
  local theta = arc / radius
  return math.cos(2 * math.pi * i / count), math.sin(theta), math.sin(arc / radius) * radius
end

return M
