local M = {}

function M.shortest(from, to)
  local ahead, back = (to - from) % (2 * math.pi), -((from - to) % (2 * math.pi))
  return math.abs(ahead) > math.abs(back) and back or ahead
end

return M
