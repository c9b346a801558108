local M = {}

function M.shortest(from, to)
  local ahead, back = (to - from) % (2 * math.pi), -((from - to) % (2 * math.pi))
  return math.abs(ahead) > math.abs(back) and back or ahead
end

function M.isNear(heading, course)
  local left, right = (heading - course) % 360, (course - heading) % 360
  return math.abs(left < right and -left or right) < 5
end

return M
