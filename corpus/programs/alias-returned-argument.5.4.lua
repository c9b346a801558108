-- A helper returns a fresh vector on one path and its argument on the other.
local function limit(v, top)
  local size = math.sqrt(v.x * v.x + v.y * v.y)
  if size <= top then return v end
  return {x = v.x / size * top, y = v.y / size * top}
end
local ZERO = {x = 0.0, y = 0.0}
local function orZero(v) return v or ZERO end
for _, wish in ipairs({{x = 3.0, y = 4.0}, {x = 0.5, y = 0.25}}) do
  local got = limit(wish, 2.5)
  got.x = got.x * 2
  print(wish.x, got.x, wish == got)
end
orZero(nil).y = 7.5
print(ZERO.y, orZero(false).y, orZero({x = 1.0, y = 1.0}).y)
