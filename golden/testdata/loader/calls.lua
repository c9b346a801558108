-- The calls to time, each as a name and a function that makes it n times.
local m = require("module")

---@param size integer
---@return table
local function worldOf(size)
  local bodies = {}
  for i = 1, size do bodies[i] = { x = i, speed = 2, mass = i % 7 } end
  return { bodies = bodies }
end
local small, large, counts = worldOf(300), worldOf(30000), {}
for i = 1, 300 do counts["key" .. i] = i end

return {
  { "distance", function(n) for i = 1, n do m.distance(i, 2, 3.5, 4) end end },
  { "sum", function(n) for i = 1, n do m.sum(i, 2, 3.5, 4) end end },
  { "oneOf300", function(n) for i = 1, n do m.massOf(small, i % 300 + 1) end end },
  { "oneOf30000", function(n) for i = 1, n do m.massOf(large, i % 30000 + 1) end end },
  { "read300", function(n) for _ = 1, n do m.totalMass(small) end end },
  { "read30000", function(n) for _ = 1, n do m.totalMass(large) end end },
  { "write300", function(n) for _ = 1, n do m.advance(small, 0.5) end end },
  { "pairs300", function(n) for _ = 1, n do m.total(counts) end end },
  { "make1", function(n) for i = 1, n do m.point(i, 2) end end },
  { "make300", function(n) for _ = 1, n do m.points(300) end end },
}
