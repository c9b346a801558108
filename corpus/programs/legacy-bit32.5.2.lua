-- Lua 5.2 has bit32, two-argument log and no integers.
print(bit32.band(-1, 0xff00), bit32.bnot(0), bit32.lshift(1, 31), bit32.lshift(1, 32), bit32.arshift(0x80000000, 4))
print(bit32.extract(0xabcd, 4, 8), bit32.replace(0, 3, 30, 2), bit32.btest(5, 2), bit32.rrotate(1, 1), bit32.bxor())
print(math.log(8, 2), math.log(100, 10), 10 / 2, 2 ^ 53, table.pack(1, nil).n, math.pow(2, 3), math.atan2(0, 1))
print(xpcall(function(a, b) return a + b end, print, 1, 2))
print(#setmetatable({}, {__len = function() return 4 end}), ("x"):rep(3, ","), "\x41\z
   B", setfenv)
for i, v in ipairs(setmetatable({}, {__ipairs = function() return ipairs({"via"}) end})) do print(i, v) end
