-- A helper reads a "constant" and a library function that are both replaced later.
period = 360
function wrap(a) return a % period end
function length(x, y) return math.sqrt(x * x + y * y) end
function circle(r) return 2 * math.pi * r end
local root = math.sqrt
print(wrap(400), length(3, 4), circle(1) > 6.2)
function useTurns() period = 1.0 end
useTurns()
math.sqrt = function(x) return x end
math.pi = 3
print(wrap(400.25), length(3, 4), circle(1), root(25))
do
  local math = {sqrt = function() return "shadowed" end}
  print(math.sqrt(4), length(1, 1))
end
