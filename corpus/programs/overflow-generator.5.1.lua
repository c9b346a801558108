-- A random generator whose products pass 2^53 rounds as doubles do.
local seed = 12345
local function random()
  seed = (seed * 1103515245 + 12345) % 2147483648
  return seed
end
for _ = 1, 6 do io.write(random(), " ") end
print()
local big = 1
for _ = 1, 70 do big = big * 2 end
print(big, big + 1 == big, big % 3, 2 ^ 31 * 2 ^ 31, 123456789012345678)
print(5 % -3, -5 % 3, 5.25 % 0.5, 1e17 % 7, -1e-20 % 360, 5 % math.huge ~= 5 % math.huge)
