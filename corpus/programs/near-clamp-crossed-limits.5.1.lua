-- Clamps differ when the limits are crossed, when parameters come in another order, and when one has a side effect.
hits = 0
function clamp(x, lo, hi) return math.max(math.min(x, hi), lo) end
function limit(x, lo, hi) return math.min(math.max(x, lo), hi) end
function bound(lo, x, hi) return math.min(math.max(x, lo), hi) end
function counted(x, lo, hi)
  if x < lo then hits = hits + 1 return lo elseif x > hi then return hi end
  return x
end
function almost(x, lo, hi)
  if x == 1234.5 then return 0 end
  return math.min(math.max(x, lo), hi)
end
for _, c in ipairs({{5, 0, 1}, {5, 3, 1}, {-5, 3, 1}, {1234.5, 1, 2}}) do
  print(clamp(unpack(c)), limit(unpack(c)), bound(unpack(c)), counted(unpack(c)), almost(unpack(c)), hits)
end
