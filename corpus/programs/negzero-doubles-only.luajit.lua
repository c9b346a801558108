-- With no integers, counters and rounded values can be negative zero too.
local function side(x) return 1 / x > 0 and "+" or "-" end
for i = -1, 1 do
  local flipped = -i
  print(i, side(flipped), side(i * 0), side(math.ceil(i / 4)), side(math.floor(-i * 0)), side(i - i))
end
local empty = {}
print(side(-#empty), side(#empty * -3), tostring(-#empty))
local count = 2 ^ 53 - 2
for _ = 1, 4 do
  count = count + 1
  print(string.format("%.0f", count))
end
