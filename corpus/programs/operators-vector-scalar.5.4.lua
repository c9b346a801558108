-- Arithmetic helpers get numbers at one call and tables with operators at the next.
local V = {}
local function vec(x, y) return setmetatable({x = x, y = y}, V) end
V.__add = function(a, b) return vec(a.x + b.x, a.y + b.y) end
V.__sub = function(a, b) return a + -b end
V.__unm = function(a) return vec(-a.x, -a.y) end
V.__mul = function(a, b)
  if type(a) == "number" then return b * a end
  if type(b) == "number" then return vec(a.x * b, a.y * b) end
  return a.x * b.x + a.y * b.y
end
V.__pow = function(_, n) return "power " .. n end
V.__idiv = function(a, n) return vec(a.x // n, a.y // n) end
V.__mod = function() return "mod" end
V.__band = function() return "band" end
V.__shl = function(a) return type(a) end
V.__tostring = function(a) return "(" .. a.x .. ", " .. a.y .. ")" end
local function lerp(a, b, t) return a + (b - a) * t end
local function square(x) return x ^ 2 end
print(lerp(1, 3, 0.5), lerp(vec(0, 0), vec(4, 8), 0.25), lerp(vec(0, 0), vec(4, 8), 1))
print(2 * vec(1, 2), vec(1, 2) * vec(3, 4), square(3), square(vec(1, 1)), vec(7, -7) // 2, 5 % vec(0, 0), vec(0, 0) & 1, 1 << vec(0, 0))
print(string.format("%s", vec(1, 2.0)), vec(1, 1) == vec(1, 1))
