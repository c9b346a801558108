-- profile: love
local function isSame(a, b)
  local first, second = math.atan2(a.y, a.x), math.atan2(b.y, b.x)
  return math.abs(first - second) < 1e-6 -- want: missing-wrap hint
end

return isSame
