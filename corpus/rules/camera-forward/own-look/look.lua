local look = {}

local function product(a, b)
  return {
    a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2],
    a[4] * b[2] + a[2] * b[4] + a[3] * b[1] - a[1] * b[3],
    a[4] * b[3] + a[3] * b[4] + a[1] * b[2] - a[2] * b[1],
    a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
  }
end

function look.along(x, y, z)
  local a, e = math.atan2(x, z) / 2, -math.atan2(y, math.sqrt(x * x + z * z)) / 2
  return product({ 0, math.sin(a), 0, math.cos(a) }, { math.sin(e), 0, 0, math.cos(e) })
end

return look
