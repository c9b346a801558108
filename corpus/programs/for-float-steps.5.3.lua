-- A float loop adds its step each round, so rounding decides the last round.
local function last(from, to, step)
  local rounds, final = 0, nil
  for x = from, to, step do rounds, final = rounds + 1, x end
  return rounds, final and string.format("%.17g", final)
end
print(last(0, 1, 0.1))
print(last(0, 0.3, 0.1))
print(last(1, 0, -0.2))
print(last(0.1, 0.1, 1e10))
print(last(0, math.pi * 2, math.pi / 6))
print(last(1, 0, 0.5))
for angle = 0, 90, 45.0 do io.write(tostring(angle), " ") end
for half = 4 / 2, 3 do io.write(tostring(half), " ") end
print()
