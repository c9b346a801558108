-- Deep recursion works, endless recursion is caught again and again, and tail calls never overflow.
local function sum(n) if n == 0 then return 0 end return n + sum(n - 1) end
local function endless(x) return 1.5 + endless(x + 1.0) end
local function loop(n, a, b) if n == 0 then return a, b end return loop(n - 1, b, a + 1) end
local function overflows(f, ...)
  local ok, err = pcall(f, ...)
  return not ok and err:find("overflow") ~= nil
end
print(sum(100000), overflows(endless, 0.0), overflows(endless, 0.0), sum(100000))
print(loop(3000001, 0, 0))
local mirror = setmetatable({}, {__index = function(t, key) return t[key + 1] + 1 end})
print(overflows(function() return mirror[1] end))
local even, odd
function even(n) if n == 0 then return true end return odd(n - 1) end
function odd(n) if n == 0 then return false end return even(n - 1) end
print(even(1000001))
local function spin(n, ...) if n == 0 then return select("#", ...) end return spin(n - 1, ...) end
print(spin(1000000, nil, nil))
