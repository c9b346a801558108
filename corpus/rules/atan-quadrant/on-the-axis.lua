-- profile: luanti
function Face(mob, from, to)
  local way = vector.subtract(to, from)
  local yaw = math.atan(way.z / way.x) + 3 * math.pi / 2 -- want: atan-quadrant hint
  if way.x > 0 then yaw = yaw + math.pi end
  mob:set_yaw(yaw)
end
