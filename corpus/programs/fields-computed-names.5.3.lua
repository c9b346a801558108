-- A vector's fields are reached by computed name, and one more appears.
local function vec(x, y, z) return {x = x, y = y, z = z} end
local function sum(v) return v.x + v.y + v.z end
local box = vec(1.5, 2.5, 3.5)
for _, axis in ipairs({"x", "z", "w"}) do box[axis] = (box[axis] or 100) * 2 end
box[("Y"):lower()] = 4
print(sum(box), box.w, box.y, vec(1, 2, 3).w)
local function copy(t)
  local out = {}
  for key, value in pairs(t) do out[key] = value end
  return out
end
local twin = copy(box)
twin.x, box[1] = 0, "first"
print(sum(twin), twin.w, box.x, #box, #twin)
