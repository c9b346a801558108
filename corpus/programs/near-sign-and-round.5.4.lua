-- Sign and rounding helpers that differ at zero, at halves and in the subtype of their result.
local function signA(x) return x < 0 and -1 or 1 end
local function signB(x) return x > 0 and 1 or x < 0 and -1 or 0 end
local function signC(x) return x >= 0 and 1.0 or -1.0 end
local function signD(x) return x == 0 and x or x / math.abs(x) end
local function roundA(x) return math.floor(x + 0.5) end
local function roundB(x) return x >= 0 and math.floor(x + 0.5) or math.ceil(x - 0.5) end
local function roundC(x) return (x + 0.5) // 1 end
local function roundD(x) return x - x % 1 end
for _, x in ipairs({0, -0.0, 2.5, -2.5, 0.49999999999999994, -3, 1e18, -1e19}) do
  print(signA(x), signB(x), signC(x), signD(x), roundA(x), roundB(x), roundC(x), roundD(x))
end
