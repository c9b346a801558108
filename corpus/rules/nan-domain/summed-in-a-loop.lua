local Vec = {}

local function dot(a, b)
  local total = 0
  for i = 1, #a do total = total + a[i] * b[i] end
  return total
end

function Vec.between(u, v)
  return math.acos(dot(u, v) / (dot(u, u) ^ 0.5 * dot(v, v) ^ 0.5)) -- want: nan-domain "dot(u, v) = dot(u, u) = dot(v, v)"
end

return Vec
