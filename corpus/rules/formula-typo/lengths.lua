function Doubled(dx, dy)
  return math.sqrt(dx ^ 2 + dy * 2) -- want: formula-typo warning "does not grow"
end

function Added(v)
  return (v.x * v.x + v.y + v.y) ^ 0.5 -- want: formula-typo warning "does not grow"
end

function Twice(dx, dy)
  return math.sqrt(dx * dx + dx * dx), dy -- want: formula-typo warning "dy * dy"
end

function Summed(x1, y1, x2, y2)
  return (x2 - x1) ^ 2 + (y2 + y1) ^ 2 -- want: formula-typo warning "not zero from a point to itself"
end

function Listed(q)
  return math.sqrt(q[1] ^ 2 + q[2] ^ 2 + q[3] ^ 2 + q[4] ^ 3) -- want: formula-typo warning "does not grow"
end

function Normalize(v)
  local size = v.x * v.x + v.y * v.y + v.z * v.z
  return { x = v.x / size, y = v.y / size, z = v.z / size } -- want: formula-typo warning "length is not 1"
end

-- An ellipse, a slanted grid, a parabola, a softened length and a fall.
function Quiet(x, y, v, h)
  return math.sqrt(x * x + 4 * y * y), math.sqrt(x * x + y * y + x * y), x * x + y, math.sqrt(x * x + y * y + 0.01),
    math.sqrt(v * v + 2 * 9.8 * h)
end
