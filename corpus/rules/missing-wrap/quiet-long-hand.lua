-- profile: love
local M = {}

local function centred(angle)
  if angle > -math.pi and angle <= math.pi then return angle end
  angle = angle % (2 * math.pi)
  if angle > math.pi then return angle - 2 * math.pi end
  return angle
end

local function positive(angle) return angle >= 0 and angle or angle + 2 * math.pi end

function M.turn(ship, goal)
  return 3 * centred(math.atan2(goal.y, goal.x) - math.atan2(ship.vy, ship.vx))
end

function M.isNear(p, q)
  local a, b = math.atan2(p.y, p.x), math.atan2(q.y, q.x)
  if math.abs(a - b) > math.pi then a, b = positive(a), positive(b) end
  return math.abs(b - a) < 0.2, (a + b) / 2
end

function M.isRightTurn(from, to)
  local turn = (to - from) % (2 * math.pi)
  return turn < 0 or turn > math.pi
end

return M
