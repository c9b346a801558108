-- Result lists are cut, padded and spread, and none is not the same as nil.
local function solve(a, b, c)
  local d = b * b - 4 * a * c
  if d < 0 then return end
  if d == 0 then return -b / (2 * a) end
  return (-b - math.sqrt(d)) / (2 * a), (-b + math.sqrt(d)) / (2 * a)
end
local function count(...) return select("#", ...) end
for _, c in ipairs({5, 1, -3}) do
  local low, high, extra = solve(1, 2, c)
  print(low, high, extra, count(solve(1, 2, c)), count((solve(1, 2, c))), #{solve(1, 2, c)}, count(solve(1, 2, c), 0))
  print(solve(1, 2, c))
end
local function nothing() end
local function explicit() return nil end
local function forward(f) return f() end
local function defaults(x, y) return x, y or "default" end
print(count(forward(nothing)), count(forward(explicit)), defaults(nothing()))
print(math.max(solve(1, 2, -3)), defaults(solve(1, 2, -3)), defaults(1, 2, 3))
