-- profile: love
local M, pi = {}, math.pi

function M.right(y, x)
  if x > 0 then return math.atan(y / x) end
  if x < 0 then return math.atan(y / x) + (y >= 0 and pi or -pi) end
  return y > 0 and pi / 2 or y < 0 and -pi / 2 or 0
end

function M.rightInDegrees(from, to)
  if from.x == to.x then return to.y > from.y and 90 or 270 end
  local angle = math.deg(math.atan((to.y - from.y) / (to.x - from.x)))
  if to.x < from.x then angle = angle + 180 end
  return angle % 360
end

function M.wrongAxis(y, x)
  if x == 0 then return pi / 2 end
  local angle = math.atan(y / x) -- want: atan-quadrant warning "y = -1 and x = 0"
  return x < 0 and angle + pi or angle
end

function M.wrongQuadrant(y, x)
  local angle = math.atan(y / x) -- want: atan-quadrant warning "y = -3 and x = -4"
  if x < 0 and y >= 0 then angle = angle + pi end
  return angle
end

function M.wrongTest(from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  local angle = math.atan(dy / dx) -- want: atan-quadrant warning
  if dy < 0 then angle = angle + pi end
  return angle
end

function M.meets(from, to)
  local angle = math.atan((to.y - from.y) / (to.x - from.x)) -- want: atan-quadrant hint "NaN"
  if to.x < from.x then angle = angle + pi end
  return angle
end

function M.byArcCosine(y, x) -- want: atan-quadrant warning
  local size = math.sqrt(x * x + y * y)
  if size == 0 then return 0 end
  return math.acos(x / size) * (y > 0 and 1 or y < 0 and -1 or 0)
end

return M
