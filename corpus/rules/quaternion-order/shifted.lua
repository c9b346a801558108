-- profile: luanti
function Turned(angles)
  local s = vector.apply(vector.divide(angles, 2), math.sin)
  local c = vector.apply(vector.divide(angles, 2), math.cos)
  local i, j = s.x * c.y * c.z - c.x * s.y * s.z, c.x * s.y * c.z + s.x * c.y * s.z
  local k, w = c.x * c.y * s.z - s.x * s.y * c.z, c.x * c.y * c.z + s.x * s.y * s.z
  return { j, k, i, w } -- want: quaternion-order warning "another axis"
end
