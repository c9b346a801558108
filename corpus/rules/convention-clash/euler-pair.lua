local Q = {}

function Q.fromAngles(roll, pitch, yaw)
  local cr, sr, cp, sp = math.cos(roll / 2), math.sin(roll / 2), math.cos(pitch / 2), math.sin(pitch / 2)
  local cy, sy = math.cos(yaw / 2), math.sin(yaw / 2)
  return { x = sr * cp * cy + cr * sp * sy, y = cr * sp * cy - sr * cp * sy, z = cr * cp * sy + sr * sp * cy, w = cr * cp * cy - sr * sp * sy }
end

function Q.toAngles(q)
  local roll = math.atan(2 * (q.w * q.x + q.y * q.z), 1 - 2 * (q.x * q.x + q.y * q.y)) -- want: convention-clash warning "does not give back"
  local pitch = math.asin(math.max(-1, math.min(1, 2 * (q.w * q.y - q.z * q.x))))
  return roll, pitch, math.atan(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y * q.y + q.z * q.z))
end

return Q
