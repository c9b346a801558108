function Swing(u, v)
  local w = u.x * v.x + u.y * v.y + u.z * v.z + 1
  return { u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x, w } -- want: unnormalized-quaternion warning "length is not 1"
end
