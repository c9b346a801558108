-- Integers above 2^53 stay exact through helpers that usually see floats.
local function lerp(a, b, t) return a + (b - a) * t end
local function larger(a, b) if a > b then return a end return b end
local function dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
local stamp = 9007199254740993
print(lerp(0.0, 10.0, 0.25), lerp(stamp, stamp + 2, 1), lerp(stamp, stamp + 2, 1.0))
print(larger(0.5, 2.0), larger(stamp, 2 ^ 53), larger(2 ^ 63, math.maxinteger))
print(dot({x = 0.5, y = 0.5, z = 1.0}, {x = 2.0, y = 2.0, z = 2.0}), dot({x = 94906267, y = 0, z = 0}, {x = 94906267, y = 0, z = 0}))
print(stamp == stamp + 0.0, stamp < stamp + 0.0, stamp > stamp + 0.0, math.maxinteger + 0.0 == math.maxinteger)
print(math.mininteger == -2 ^ 63, math.maxinteger < 2 ^ 63, math.tointeger(2 ^ 63), math.floor(2 ^ 62), math.floor(2 ^ 63))
