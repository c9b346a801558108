local Q = {}

function Q.about(x, y, z, angle)
  local s = math.sin(angle / 2)
  return { x = x * s, y = y * s, z = z * s, w = math.cos(angle / 2) }
end

function Q.mul(a, b)
  return {
    x = a.w * b.x + a.x * b.w + a.y * b.z + a.z * b.y, -- want: formula-typo warning "does not compose"
    y = a.w * b.y + a.y * b.w + a.z * b.z - a.x * b.z,
    z = a.w * b.z + a.z * b.w + a.x * b.y + a.y * b.y,
    w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  }
end

-- Some libraries let the first one act first.
function Q.andThen(a, b)
  return {
    x = a.w * b.x + a.x * b.w - a.y * b.z + a.z * b.y,
    y = a.w * b.y + a.y * b.w - a.z * b.x + a.x * b.z,
    z = a.w * b.z + a.z * b.w - a.x * b.y + a.y * b.x,
    w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  }
end

return Q
