local function fromAxis(x, y, z, angle)
  local s = math.sin(angle / 2)
  return x * s, y * s, z * s, math.cos(angle / 2)
end

local function apply(w, x, y, z, px, py, pz)
  local tx, ty, tz = 2 * (y * pz - z * py), 2 * (z * px - x * pz), 2 * (x * py - y * px)
  return px + w * tx + y * tz - z * ty, py + w * ty + z * tx - x * tz, pz + w * tz + x * ty - y * tx
end

return function(angle)
  local a, b, c, d = fromAxis(0, 1, 0, angle)
  print(apply(d, a, b, c, 1, 0, 0))
  return apply(a, b, c, d, 1, 0, 0) -- want: convention-clash warning "fromAxis gives"
end
