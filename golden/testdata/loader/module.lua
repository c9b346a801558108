-- A module whose functions do little, so that the cost of crossing shows.
local M = {}

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number
function M.distance(x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  return math.sqrt(dx * dx + dy * dy)
end

---@param x number
---@param y number
---@param z number
---@param w number
---@return number
function M.sum(x, y, z, w) return x + y + z + w end

---@param world table
---@param i integer
---@return number
function M.massOf(world, i) return world.bodies[i].mass end

---@param world table
---@return number
function M.totalMass(world)
  local total, bodies = 0, world.bodies
  for i = 1, #bodies do total = total + bodies[i].mass end
  return total
end

---@param world table
---@param dt number
function M.advance(world, dt)
  for _, body in ipairs(world.bodies) do body.x = body.x + body.speed * dt end
end

---@param counts table<string, number>
---@return number
function M.total(counts)
  local total = 0
  for _, n in pairs(counts) do total = total + n end
  return total
end

---@param x number
---@param y number
---@return table
function M.point(x, y) return { x = x, y = y } end

---@param n integer
---@return table[]
function M.points(n)
  local list = {}
  for i = 1, n do list[i] = { x = i, y = -i } end
  return list
end

return M
