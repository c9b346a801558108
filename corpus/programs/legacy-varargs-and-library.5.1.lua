-- Lua 5.1 has the arg table in vararg functions, unpack, and other library rules.
local function old(...) return arg.n, arg[1], arg[arg.n] end
print(old("a", nil, "c"))
print(unpack({1, 2, 3}, 2), table.unpack, math.type, utf8, rawlen, _VERSION)
print(math.log(8, 2) > 2.07 and math.log(8, 2) < 2.08, math.floor(-0.5), math.fmod(-7, 3), math.modf(3.5))
print(math.ldexp(1, 4), math.frexp(8))
print(7 / 2, 6 / 2, 2 ^ 0.5, 1e15 + 0.5, 255 / 256, -7 % 3, math.huge, -math.huge)
print(xpcall(function(...) return select("#", ...) end, print, 1, 2))
print(("hello world"):gsub("%w*", "x"))
print(string.format("%5.1f %s %q", 2.25, 1e100, "a\nb"))
local goto = 3
print(goto)
