-- One function takes vectors with two, three and four fields, and with integers in them.
local function size(v) return v.x * v.x + v.y * v.y + (v.z or 0) * (v.z or 0) end
local function mirrored(v) return {x = -v.x, y = v.y, z = v.z} end
local function count(t)
  local n = 0
  for _ in pairs(t) do n = n + 1 end
  return n
end
for _, v in ipairs({{x = 1, y = 2}, {x = 1.0, y = 2, z = 2}, {x = 0, y = 0, z = 3, tag = "top"}}) do
  local m = mirrored(v)
  print(size(v), m.x, m.y, m.z, m.tag, count(v), count(m))
end
