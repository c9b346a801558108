-- Loops and keys in a dialect whose numbers are all floats.
local function sieve(size)
  local flags, count = {}, 0
  for i = 2, size do flags[i] = true end
  for i = 2, size do
    if flags[i] then
      for k = i + i, size, i do flags[k] = false end
      count = count + 1
    end
  end
  return count, flags[1], flags[2], flags[size + 1]
end
print(sieve(100))

for _, step in ipairs({ 0.1, -0.25, 2, -3 }) do
  local rounds, last = 0, nil
  for x = 0.3, step * 4, step do rounds, last = rounds + 1, x end
  print(rounds, last and string.format("%.17g", last))
end

local text = "gimbal"
for _, i in ipairs({ -7, -1, 0, 1.9, 6, 7 }) do
  local code, same = text:byte(i), text:byte(i, i)
  print(text:sub(i), text:sub(2, i), code, same, ("-"):rep(i))
end
print(pcall(function() return string.char(#text * 50) end))

-- Whole numbers stay floats: they round, and have a negative zero.
local doubled, zero, down = 1, 0, 2
for _ = 1, 60 do doubled = doubled + doubled end
for i = 1, 3 do down = down - 1; zero = zero * down + (i - i) * down end
print(doubled + 1 == doubled, 1 / zero, down / 2, #text / 4)
