local vec = {}

function vec.cross(a, b)
  return {
    x = a.y * b.z - a.z * b.y,
    y = a.z * b.x - a.x * b.z,
    z = a.x * b.y - a.y * b.z, -- want: formula-typo warning "b.x"
  }
end

print(vec.cross({ x = 1, y = 0, z = 0 }, { x = 0, y = 1, z = 0 }).z)
return vec
