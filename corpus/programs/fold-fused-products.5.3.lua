-- A product is rounded before it is added, also across variables, fields and calls.
local function square(x) return x * x end
local function scale(v, k) return {x = v.x * k, y = v.y * k} end
local function minus(a, b) return {x = a.x - b.x, y = a.y - b.y} end
for _, x in ipairs({0.1, 1 / 3, 1e8 + 0.7}) do
  local product = x * x
  local v = {x = x, y = x + 1}
  local gap = minus(scale(v, x), scale(v, x))
  local sum = -product
  sum = sum + x * x
  print(square(x) - product, x * x - square(x), gap.x, gap.y, sum, string.format("%.17g", x * 10 - 1))
end
