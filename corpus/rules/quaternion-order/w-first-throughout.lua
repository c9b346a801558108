local function product(a, b)
  return {
    a[1] * b[1] - a[2] * b[2] - a[3] * b[3] - a[4] * b[4],
    a[1] * b[2] + a[2] * b[1] + a[3] * b[4] - a[4] * b[3],
    a[1] * b[3] - a[2] * b[4] + a[3] * b[1] + a[4] * b[2],
    a[1] * b[4] + a[2] * b[3] - a[3] * b[2] + a[4] * b[1],
  }
end

local function about(x, y, z, angle)
  local s = math.sin(angle / 2)
  return { math.cos(angle / 2), x * s, y * s, z * s }
end

return function(angle, v)
  local q = product({ 1, 0, 0, 0 }, about(0, 1, 0, angle))
  local turned = product(product(q, { 0, v.x, v.y, v.z }), { q[1], -q[2], -q[3], -q[4] })
  return turned, product(product(q, { 0, 0, 0, 1 }), { q[1], -q[2], -q[3], -q[4] })
end
