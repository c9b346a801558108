local Turn = {}

function Turn.about(axis, angle)
  local s = math.sin(angle)
  return { x = axis.x * s, y = axis.y * s, z = axis.z * s, w = math.cos(angle) } -- want: formula-typo warning "twice its angle"
end

function Turn.aboutHalf(axis, halfAngle)
  local s = math.sin(halfAngle)
  return { x = axis.x * s, y = axis.y * s, z = axis.z * s, w = math.cos(halfAngle) }
end

function Turn.split(q)
  local s = math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z)
  return math.atan(s, q.w), q.x / s, q.y / s, q.z / s -- want: formula-typo warning "half the angle"
end

function Turn.inverse(q)
  local size = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w
  return { x = q.x / size, y = q.y / size, z = q.z / size, w = q.w / size } -- want: formula-typo warning "does not undo"
end

return Turn
