-- profile: love
local M = {}

local function lerp(a, b, t) return a + (b - a) * t end

function M.moved(self, x, y, t)
  local goal = math.atan2(y, x)
  if goal - self.angle > math.pi then
    goal = goal - 2 * math.pi
  elseif goal - self.angle < -math.pi then
    goal = goal + 2 * math.pi
  end
  return lerp(self.angle, goal, t)
end

function M.nextTo(from, x, y, t)
  local goal = from + (math.atan2(y, x) - from + math.pi) % (2 * math.pi) - math.pi
  return lerp(from, goal, t)
end

function M.looped(from, x, y, t)
  local goal = math.atan2(y, x)
  while goal - from > math.pi do goal = goal - 2 * math.pi end
  while goal - from < -math.pi do goal = goal + 2 * math.pi end
  return lerp(from, goal, t)
end

function M.spin(t)
  return lerp(0, 360, t)
end

function M.controller(x, y, p, i, sum)
  return p * math.atan2(y, x) + i * sum
end

function M.nose(pitch, dy, range, t)
  return lerp(pitch, math.atan2(dy, math.abs(range)), t)
end

return M
