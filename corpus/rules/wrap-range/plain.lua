-- profile: love
local M = {}

function M.steer(car, x, y)
  local e = (math.atan2(y, x) - car.angle) % (2 * math.pi) -- want: wrap-range warning
  if e > 0 then car.turn = 1 else car.turn = -1 end
end

function M.near(heading, course)
  return math.abs((course - heading) % 360) < 10 -- want: wrap-range warning
end

function M.quadrant(x, y)
  local a = math.deg(math.atan2(y, x))
  return a > 225 -- want: wrap-range warning
end

function M.lean(body)
  local a = body:getAngle() % (2 * math.pi)
  return a < -0.5 -- want: wrap-range warning
end

function M.halves(heading, course)
  local e = (course - heading) % 360
  return e < 180 and 1 or -1
end

function M.defensive(heading)
  local h = heading % 360
  if h < 0 then h = h + 360 end
  return h
end

function M.sweep(from, to, angle)
  return (angle - from) % 360 <= (to - from) % 360
end

return M
