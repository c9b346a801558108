local sin, cos = math.sin, math.cos
local F = {}

function F.clockwise(x, y, a) return x * cos(a) + y * sin(a), -x * sin(a) + y * cos(a) end
function F.reflect(x, y, a) return x * cos(2 * a) + y * sin(2 * a), x * sin(2 * a) - y * cos(2 * a) end
function F.ellipse(a, b, t) return a * cos(t), b * sin(t) end
function F.tilted(a, b, t, p) return a * cos(t) * cos(p) - b * sin(t) * sin(p), a * cos(t) * sin(p) + b * sin(t) * cos(p) end
function F.stretched(x, y, a, w, h) return (x * cos(a) - y * sin(a)) * w, (x * sin(a) + y * cos(a)) * h end
function F.twoUnits(x, y, d) return x * cos(math.rad(d)) - y * sin(math.rad(d)), x * sin(d * math.pi / 180) + y * cos(math.rad(d)) end
function F.asked(x, y, s) return x * cos(s:angle()) - y * sin(s:angle()), x * sin(s:angle()) + y * cos(s:angle()) end
function F.arm(a, b, l, m) return l * cos(a) + m * cos(a + b), l * sin(a) + m * sin(a + b) end
function F.leftHanded(a, b) return a.z * b.y - a.y * b.z, a.x * b.z - a.z * b.x, a.y * b.x - a.x * b.y end
function F.sphere(r, a, b) return r * sin(a) * cos(b), r * sin(a) * sin(b), r * cos(a) end
function F.egg(r, h, a, b) return r * sin(a) * cos(b), r * sin(a) * sin(b), h * cos(a) end
function F.cylinder(v, size) return v.x * size.x, v.y * size.y, v.z * size.z end

function F.corners(w, h, a)
  local c, s = cos(a), sin(a)
  local x1, x2 = w * c - h * s, w * c + h * s
  local y1, y2 = w * s + h * c, w * s - h * c
  return x1, y1, x2, y2
end

function F.determinant(a, b, c)
  local i = b.y * c.z - b.z * c.y
  local j = b.x * c.z - b.z * c.x
  local k = b.x * c.y - b.y * c.x
  return a.x * i - a.y * j + a.z * k
end

function F.meet(a1, b1, c1, a2, b2, c2)
  local det = a1 * b2 - a2 * b1
  local x = b2 * c1 - b1 * c2
  local y = a1 * c2 - a2 * c1
  return x / det, y / det
end

function F.crossing(ax, ay, bx, by, cx, cy)
  local d = ax * by - ay * bx
  local t = (bx * cy - by * cx) / d
  local u = (ax * cy - ay * cx) / d
  return t, u
end

function F.twoColumns(a, b, c)
  local ca, sa, cb, sb, cc, sc = cos(a), sin(a), cos(b), sin(b), cos(c), sin(c)
  local right1, ahead1 = cb * cc, sa * sc + ca * sb * cc
  local right2, ahead2 = cb * sc, -sa * cc + ca * sb * sc
  local right3, ahead3 = -sb, ca * cb
  return { right1, right2, right3 }, { ahead1, ahead2, ahead3 }
end

return F
