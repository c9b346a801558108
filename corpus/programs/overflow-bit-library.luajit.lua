-- LuaJIT's bit library works on signed 32-bit values.
local bit = require("bit")
local function xorshift(x)
  x = bit.bxor(x, bit.lshift(x, 13))
  x = bit.bxor(x, bit.rshift(x, 17))
  return bit.bxor(x, bit.lshift(x, 5))
end
local x = 2463534242
for _ = 1, 4 do
  x = xorshift(x)
  print(x, bit.tohex(x), bit.band(x, 0xff), bit.arshift(x, 28), bit.rol(x, 8))
end
print(bit.tobit(2 ^ 32 + 5), bit.bnot(0), bit.lshift(1, 33), bit.bor(1, 2, 4, 0x80000000), bit.bswap(0x12345678))
