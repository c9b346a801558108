local G = {}

function G.cross(a, b)
  return a.x * b.y - a.y * b.y -- want: formula-typo warning "a.y * b.x"
end

function G.heading(v)
  return math.atan2(v.y, v.y) -- want: formula-typo warning
end

function G.product(a, b)
  return a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x
end

function G.overflows(x, y, w, h, screenW, screenH)
  return y < 0 or x + w > screenW or x + h > screenH -- want: formula-typo warning "y + h"
end

function G.strays(p, box)
  return p.x < box.lowX or p.x > box.highX or p.y < box.lowY or p.x > box.highY -- want: formula-typo warning
end

function G.along(out, x, y, dx, dy, t)
  out.x = x + dx * t
  out.y = y + dx * t -- want: formula-typo warning "dy"
end

function G.goal(x, y, goalX, goalY)
  goalX = goalX or x
  goalY = goalY or x -- want: formula-typo warning
  return goalX - x, goalY - y
end

function G.place(self, xOffset, zOffset)
  self.xOffset = xOffset
  self.zOffset = xOffset -- want: formula-typo warning "zOffset"
  return xOffset + zOffset
end

function G.stretch(x, y, sx, sy)
  sx = sx or 1
  sy = sy or sx
  return x * sx, y * sy
end

function G.label(x, y)
  y = x .. "b"
  y = y .. "c"
  return y + 1
end

return G
