-- Tables and closures compare by identity, whatever they hold.
local function vec(x, y, z) return {x = x, y = y, z = z} end
local function indexOf(list, wanted)
  for i = 1, #list do if list[i] == wanted then return i end end
  return 0
end
local a, b, broken = vec(1.0, 2.0, 3.0), vec(1.0, 2.0, 3.0), vec(0 / 0, 0.0, 0.0)
local list = {a, b, broken}
print(a == b, a ~= b, a == a, broken == broken, rawequal(a, list[1]))
print(indexOf(list, b), indexOf(list, broken), indexOf(list, vec(1.0, 2.0, 3.0)))
local function token() return {} end
local first, second = token(), token()
print(first == second, ({[first] = 1, [second] = 2})[first])
local function scaler(k) return function(x) return x * k end end
local twice, double = scaler(2), scaler(2)
print(twice == double, twice == twice, indexOf({double, twice, print}, twice), indexOf({print}, print))
