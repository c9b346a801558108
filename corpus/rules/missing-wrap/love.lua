-- profile: love
local M = {}

local function shortest(a)
  return a - 2 * math.pi * math.floor(a / (2 * math.pi) + 0.5)
end

function M.sees(guard, x, y)
  local to = math.atan2(y - guard.y, x - guard.x)
  return math.abs(to - guard.angle) < guard.fov / 2 -- want: missing-wrap warning "fixed: return math.abs(shortest(to - guard.angle))"
end

function M.torque(body, x, y)
  local e = math.atan2(y, x) - body:getAngle() -- want: missing-wrap warning "short way round"
  body:setAngularVelocity(e * 5)
end

function M.side(car, x, y)
  local e = math.atan2(y, x) - car.heading -- want: missing-wrap warning
  if e > 0 then car.steer = 1 else car.steer = -1 end
end

function M.choose(car, x, y)
  local want = math.atan2(y, x)
  return want > car.heading and 1 or -1 -- want: missing-wrap warning
end

function M.right(car, x, y)
  return shortest(math.atan2(y, x) - car.heading) * 2
end

return M
