-- A host may pass one table twice, and pass back one that the module has kept.
local M, units = {}, {}

function M.touching(a, b)
  if a == b then return false end
  return math.abs(a.x - b.x) + math.abs(a.y - b.y) < 1
end

function M.add(u)
  units[#units + 1] = u
  return u.x + u.y
end

function M.remove(u)
  for i, other in ipairs(units) do
    if other == u then return table.remove(units, i).x end
  end
  return u.x - u.y - 1
end

function M.swap(a, b)
  a.x, b.y = b.y + 1, a.x * 2
  return a.y + b.x
end

return M
