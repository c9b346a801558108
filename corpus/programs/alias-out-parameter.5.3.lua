-- A function writes its result into a vector that is also one of its inputs.
local function cross(out, a, b)
  out.x = a.y * b.z - a.z * b.y
  out.y = a.z * b.x - a.x * b.z
  out.z = a.x * b.y - a.y * b.x
  return out
end
local function show(v) print(v.x, v.y, v.z) end
local u, v = {x = 1.0, y = 2.0, z = 3.0}, {x = -4.0, y = 0.5, z = 2.0}
show(cross({x = 0.0, y = 0.0, z = 0.0}, u, v))
local same = cross(u, u, v)
show(u)
same.z = 9.0
show(u)
show(cross(v, v, v))
