-- Each operator and library function has its own rule for the subtype of its result.
local function all(a, b) print(a + b, a - b, a * b, a / b, a // b, a % b, a ^ 2, -a) end
all(7, 2) all(7, 2.0) all(-7.5, 2) all(7, -2) all(-6, 3)
for _, x in ipairs({3, -3, 2.5, -2.5, 4.0, 1e100}) do
  print(math.abs(x), math.floor(x), math.ceil(x), math.fmod(x, 2), math.tointeger(x), math.modf(x))
end
print(math.min(1, 1.0), math.min(1.0, 1), math.max(2, 1.5, 2.0), math.sqrt(16), 6 & 3.0, "3" + 4, "3" | 4)
print(pcall(function(x) return x | 1 end, 2.5) == false, string.format("%d", 3.0), (pcall(string.format, "%d", 3.5)))
