-- profile: love
local M = {}

function M.step(x, y)
  local a = math.atan2(y, x)
  if a < 0 then a = a + 360 end -- want: wrap-period warning
  return a
end

function M.threshold(d)
  if d > 180 then d = d - 2 * math.pi end -- want: wrap-period warning
  return d
end

function M.shown(body)
  return math.deg(body:getAngle()) % (2 * math.pi) -- want: wrap-period warning
end

local function signed(d)
  while d > 180 do d = d - 360 end
  while d < -180 do d = d + 360 end
  return d
end

function M.turn(body, x, y)
  return signed(math.atan2(y, x) - body:getAngle()) -- want: wrap-period warning
end

return M
