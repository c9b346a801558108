local frame = {}

function frame.turn(q, x, y, z)
  local tx, ty, tz = 2 * (y * q.z - z * q.y), 2 * (z * q.x - x * q.z), 2 * (x * q.y - y * q.x)
  return x + q.w * tx + ty * q.z - tz * q.y, y + q.w * ty + tz * q.x - tx * q.z, z + q.w * tz + tx * q.y - ty * q.x
end

frame.toLocal = function(q, x, y, z) return frame.turn(q, x, y, z) end

return frame
