-- profile: love
local M = {}

function M.ring(count, radius)
  local points = {}
  for i = 1, count do
    points[i] = radius * math.cos(i * 360 / count) -- want: angle-unit warning
  end
  return points
end

function M.dial(marks)
  for hour = 0, 11 do
    marks[hour] = math.sin(hour * 30) -- want: angle-unit warning "full turn"
  end
end

function M.fan(cards)
  for i = 1, #cards do
    local angle = (i - 1) * 15
    love.graphics.rotate(angle) -- want: angle-unit warning "steps of 15"
  end
end

function M.scatter(stars)
  for i = 1, #stars do
    stars[i].x = math.sin(i * 40) + math.cos(i * 12.9898)
  end
end

function M.lens(width)
  return width / math.tan(67.5 / 2) -- want: angle-unit warning
end

function M.cone()
  return math.cos(40 / 360), math.cos(math.pi * 80 / 360) -- want: angle-unit warning "is in turns"
end

return M
