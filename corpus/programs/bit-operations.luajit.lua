-- The library bit on numbers that are negative, large or not whole.
local bit = require("bit")
local band, bor, bxor = bit.band, bit.bor, bit.bxor

local numbers = { 0, 1, -1, 255, 2 ^ 31, 2 ^ 32 + 5, -2 ^ 33 - 1, 0x12345678, 33 }
for _, x in ipairs(numbers) do
  print(bit.tobit(x), bit.bnot(x), bit.bswap(x), band(x, 0xff, 0x0f), bor(x, 1) + 1, bxor(bit.lshift(x, 4), bit.rshift(x, 3)))
  for _, by in ipairs({ 0, 5, 32, -1 }) do
    print(bit.lshift(x, by), bit.rshift(x, by), bit.arshift(x, by), bit.rol(x, by), bit.ror(x, by))
  end
end
print(pcall(function() return band(numbers[#numbers + 1], 1) + 0 end))
