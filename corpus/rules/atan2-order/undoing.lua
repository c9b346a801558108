-- profile: love
local M = {}

function M.wrap(d)
  return math.atan2(math.cos(d), math.sin(d)) -- want: atan2-order warning
end

function M.mean(angles)
  local sumSin, sumCos = 0, 0
  for _, angle in ipairs(angles) do
    sumSin, sumCos = sumSin + math.sin(angle), sumCos + math.cos(angle)
  end
  return math.atan2(sumCos, sumSin) -- want: atan2-order warning
end

function M.right(d)
  return math.atan2(math.sin(d), math.cos(d))
end

return M
