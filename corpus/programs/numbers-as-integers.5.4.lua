-- Numbers that may be floats, where an integer is needed or may result.
local numbers = { 7, -7, 7.0, -0.0, 2.5, 2 ^ 53, math.maxinteger, math.mininteger, 2 ^ 63, 1 / 0 }
for _, n in ipairs(numbers) do
  print(n % 4, n // 4, n % 10, math.floor(n / 2))
  print(pcall(function() return n & 3, 1 << n, ~n end))
  print(pcall(function() return ("gimbal"):sub(n), ("gimbal"):byte(n) == nil end))
end

for _, i in ipairs({ 0, 9, -9, 1 << 53, (1 << 53) + 3, math.maxinteger, math.mininteger }) do
  print(i % 8, i // 8, math.floor(i / 2), math.floor(i / 3), math.ceil(i * 0.25), math.floor(i * 1.0), math.floor(i % 7 / 2 + 0.5))
end

for _, first in ipairs({ 1, 1.0, math.maxinteger - 1 }) do
  for i = first, first + 1 do io.write(tostring(i), " ") end
end
print()

-- A string that is extended in place must not change those that were made from it.
local text, kept = "", {}
for i = 1, 40 do
  text = text .. i .. ","
  kept[i] = text
  if i % 7 == 0 then text = kept[i - 1] end
end
print(text, kept[20], kept[21], kept[22])
