-- In 5.1, __eq needs the same handler on both sides, <= falls back on __lt, and tables ignore __len.
local function same() return true end
local A, B, C = {__eq = same}, {__eq = same}, {__eq = function() return true end}
print(setmetatable({}, A) == setmetatable({}, B), setmetatable({}, A) == setmetatable({}, C), setmetatable({}, A) == {})
local Rank = {__lt = function(a, b) io.write("lt(", a.n, ",", b.n, ") ") return a.n < b.n end, __len = function() return 9 end}
local low, high = setmetatable({n = 1}, Rank), setmetatable({n = 2}, Rank)
print(low <= high, low >= high, #low)
print((pcall(function() return low < 5 end)))
