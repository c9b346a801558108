local M = {}
local TAU = 2 * math.pi

function M.a(x) return x - TAU * math.floor(x / TAU) end
function M.b(x) return x - TAU - TAU * math.floor((x - math.pi) / TAU) end
function M.c(x) return (x % 1 + 2.5) % 1 - 0.5 end
function M.d(a, b) return ((b - a) % 360 + 540) % 360 - 180 end
function M.e(a, b) return 180 - math.abs(180 - math.abs(a - b) % 360) end
function M.f(a, b) return math.fmod(a - b + 540, 360) - 180 end
function M.g(x) return math.fmod(math.fmod(x, 360) + 360, 360) end
function M.h(x) return (450 - x) % 360 end

function M.i(x)
  local r = x % TAU
  if r > math.pi then r = r - TAU end
  return r
end

function M.j(a, b)
  local d = (a - b) % 360
  return d > 180 and 360 - d or d
end

function M.k(x)
  x = math.fmod(x + 180, 360)
  if x < 0 then x = x + 360 end
  return x - 180
end

function M.l(a, b)
  local d = math.fmod(b - a, TAU)
  return math.fmod(2 * d, TAU) - d
end

function M.line(x)
  if x > 90 then x = x - 180 elseif x < -90 then x = x + 180 end
  return x
end

function M.reciprocal(heading)
  if heading >= 180 then return heading - 180 end
  return heading + 180
end

function M.reset(x)
  if x > 360 then x = 0 end
  return x
end

return M
