local sin, cos = math.sin, math.cos
local F = {}

function F.aboutCentre(p, cx, cy, a)
  local dx, dy = p.x - cx, p.y - cy
  p.x = cx + dx * cos(a) - dy * sin(a)
  p.y = cy + dx * sin(a) - dy * cos(a) -- want: formula-typo warning "fixed:"
end

function F.overwrites(x, y, a)
  x = x * cos(a) - y * sin(a)
  y = x * sin(a) + y * cos(a) -- want: formula-typo warning "after overwriting"
  return x, y
end

function F.givenSines(v, sinA, cosA)
  return v.x * cosA - v.y * sinA,
    v.y * sinA + v.y * cosA -- want: formula-typo warning "needs v.x"
end

function F.twoCosines(x, y, a, zoom)
  local u = 16 + (x * cos(a) - y * sin(a)) * zoom
  local v = 16 - (x * cos(a) + y * cos(a)) * zoom -- want: formula-typo warning "needs sin(a)"
  return u, v
end

function F.cross(a, b)
  return {
    a[2] * b[3] - a[3] * b[2],
    a[3] * b[1] - a[1] * b[2], -- want: formula-typo warning "needs b[3]"
    a[1] * b[2] - a[2] * b[1],
  }
end

function F.backToFront(a, b)
  local x = a.y * b.z - a.z * b.y
  local y = a.x * b.z - a.z * b.x -- want: formula-typo warning "fixed:"
  local z = a.x * b.y - a.y * b.x
  return x, y, z
end

function F.product(a, b)
  local w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z
  local x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y
  local y = a.w * b.y + a.x * b.z + a.y * b.w + a.z * b.x -- want: formula-typo warning "a.x * b.z"
  local z = a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w
  return { w = w, x = x, y = y, z = z }
end

function F.basis(ex, ey, ez)
  local cx, sx, cy, sy, cz, sz = cos(ex), sin(ex), cos(ey), sin(ey), cos(ez), sin(ez)
  local i = { cy * cz, cy * sz, -sy }
  local j = { sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy }
  local k = { cx * sy * cz + sx * sz, cx * sy * sz - sx * cy, cx * cy } -- want: formula-typo warning "needs cz"
  return i, j, k
end

function F.secondAxis(ex, ey, ez)
  local cx, sx, cy, sy, cz, sz = cos(ex), sin(ex), cos(ey), sin(ey), cos(ez), sin(ez)
  local right = { cy * cz, cy * sz, -sy }
  return right, sx * sy * cz - cx * sz,
    cx * cz - sx * sy * sz, -- want: formula-typo warning "fixed:"
    sx * cy
end

function F.lostMinus(ex, ey, ez)
  local cx, sx, cy, sy, cz, sz = cos(ex), sin(ex), cos(ey), sin(ey), cos(ez), sin(ez)
  return { cy * cz, cy * sz, sy }, -- want: formula-typo warning
    { sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy },
    { cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy }
end

function F.turn(q, x, y, z)
  local tx, ty, tz = 2 * (q.y * z - q.z * y), 2 * (q.z * x - q.x * z), 2 * (q.x * y - q.y * x)
  return x + q.w * tx + q.y * tz - q.z * ty,
    y + q.w * ty + q.z * tx + q.x * tz, -- want: formula-typo warning "one component"
    z + q.w * tz + q.x * ty - q.y * tx
end

function F.dot(a, b)
  return a.x * b.x + a.y * b.y + a.z * b.y -- want: formula-typo warning "+ a.z * b.z"
end

function F.length(dx, dy, dz)
  return math.sqrt(dx ^ 2 + dy ^ 2 + dy ^ 2), dz -- want: formula-typo warning "dy ^ 2 + dz ^ 2"
end

function F.offset(a, b)
  return { x = a.x - b.x, y = a.y - b.y, z = a.z - b.y } -- want: formula-typo warning
end

function F.bearing(a, b)
  return math.atan2(b.y - a.y, b.y - a.y) -- want: formula-typo warning "diagonal"
end

function F.fromAngles(a, b, c)
  local ca, sa, cb, sb, cc, sc = cos(a / 2), sin(a / 2), cos(b / 2), sin(b / 2), cos(c / 2), sin(c / 2)
  return sa * cb * cc - ca * sb * sc,
    ca * sb * cc + sa * cb * sc,
    ca * cb * sc - sa * sb * sc, -- want: formula-typo warning "needs cc"
    ca * cb * cc + sa * sb * sc
end

function F.aboutAxis(x, y, z, angle)
  local s = sin(angle / 2)
  return { x = x * s, y = y * s, z = z * s, w = cos(angle) } -- want: formula-typo warning "half the angle"
end

function F.direction(yaw, pitch, range)
  local x = range * cos(pitch) * sin(yaw)
  local y = range * sin(pitch)
  local z = range * cos(yaw) * cos(yaw) -- want: formula-typo warning "needs cos(pitch)"
  return x, y, z
end

function F.rodrigues(v, k, a)
  local c, s, d = cos(a), sin(a), (k.x * v.x + k.y * v.y + k.z * v.z) * (1 - cos(a))
  return v.x * c + (k.y * v.z - k.z * v.y) * s + k.x * d,
    v.y * c + (k.z * v.x - k.x * v.z) * s - k.y * d, -- want: formula-typo warning
    v.z * c + (k.x * v.y - k.y * v.x) * s + k.z * d
end

function F.matrix(q)
  local xx, yy, zz, xy, xz, yz = q.x * q.x, q.y * q.y, q.z * q.z, q.x * q.y, q.x * q.z, q.y * q.z
  local wx, wy, wz = q.w * q.x, q.w * q.y, q.w * q.z
  return {
    1 - 2 * (yy + zz), 2 * (xy - wz), 2 * (xz + wy),
    2 * (xy + wz), 1 - 2 * (xx + zz), 2 * (yz + wx), -- want: formula-typo warning
    2 * (xz - wy), 2 * (yz + wx), 1 - 2 * (xx + yy),
  }
end

function F.angles(q)
  local roll = math.atan2(2 * (q.w * q.x + q.y * q.z), 1 - 2 * (q.x * q.x + q.y * q.y))
  local pitch = math.asin(math.max(-1, math.min(1, 2 * (q.w * q.y + q.z * q.x)))) -- want: formula-typo warning
  local yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y * q.y + q.z * q.z))
  return roll, pitch, yaw
end

return F
