local labels = {}

-- Gives the number of orders in which n waypoints can be visited.
---@param n integer
function labels.orders(n)
  if n <= 1 then return 1 end
  return n * labels.orders(n - 1)
end

-- Gives a speed as a display shows it.
function labels.speed(metresPerSecond)
  return string.format("%.1f kn", metresPerSecond * 1.943844)
end

return labels
