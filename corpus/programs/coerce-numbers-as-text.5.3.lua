-- Numbers become text in concatenation and string functions, and text becomes numbers in maths functions.
local function label(v) return "#" .. v end
print(label(1), label(1.0), label(-0.0), label(1e15), label(2 ^ 53), label(0.1 + 0.2), 1 .. 2)
print(string.len(1000), string.rep(7, "3"), string.sub(123456, 2, 3.0), string.find(3.25, ".", 1, true))
print(math.floor("3.7"), math.sqrt("16"), math.abs("-2"), "10" + 1, "10" * "2", -"2", "0x10" // 3, "2" ^ 2)
local function half(x) return x / 2 end
local function less(a, b) return a < b end
print(half(3), half("3"), less(9, 10), less("9", "10"), less("Z", "a"), less("a", "a\0"), less("", "a"))
print(pcall(less, 9, "10"))
print(tostring(12) == 12, tonumber("  12  "), tonumber("1 2"), tonumber("1e+"), tonumber("."))
