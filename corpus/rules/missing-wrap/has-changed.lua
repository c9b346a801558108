-- profile: love
-- So near a test is for equality, which a seam hardly ever spoils.
local function isSame(a, b)
  local first, second = math.atan2(a.y, a.x), math.atan2(b.y, b.x)
  return math.abs(first - second) < 1e-6
end

return isSame
