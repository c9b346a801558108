-- Constant expressions round at every step, as they do at run time.
local TENTH <const> = 0.1
local HUGE = 1e308
local function exact(x) return string.format("%.17g", x) end
print(exact(TENTH * 3), exact(TENTH + 0.2), exact(1 / 3 * 3), exact(1e16 + 1 - 1e16), exact(math.pi / 180 * 180))
print(HUGE * 10 / 10, -HUGE * 10, 1e-320 / 1e10, 1e309, 1 / 0, -1 / 0, 1 // 0.0)
print(7 / 2, 7 // 2, -7 // 2, 2 ^ -1, -2 ^ 2, 2 ^ 3 ^ 2, 1 - 2 - 3, 2 * 3 % 4, 1 .. 2 == "12", not 1 == 2)
print(1e15, 1e14, 123456789012345.6, 2 ^ 63, 1e-5, 100 / 1, 0x10p-1, 0xA.8p0, 3 // 0.75)
local function never(flag) if flag then return 1 // 0 end return "skipped" end
print(never(false), (pcall(never, true)))
print(exact(math.rad(33)), exact(33 * math.pi / 180), exact(math.deg(0.7)), exact(0.7 * 180 / math.pi))
