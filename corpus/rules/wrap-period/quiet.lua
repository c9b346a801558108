local M = {}

function M.unhash(hash)
  local x = hash % 65536 - 32768
  hash = math.floor(hash / 65536)
  return x, hash % 65536 - 32768
end

function M.minutes(radians)
  local degrees = math.deg(radians)
  return math.floor(degrees), degrees % 1 * 60
end

function M.blink(t)
  return t % 360 < 180
end

local function gap(a, b)
  return ((a - b) * 360 + 180) % 360 - 180
end

---@param now turns
function M.parked(now)
  local rest = math.abs(gap(now, 0)) < math.abs(gap(now, 0.5)) and 0 or 0.5
  return math.abs(rest - now) < 0.001
end

return M
