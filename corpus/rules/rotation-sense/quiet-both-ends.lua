-- profile: love
local function shortened(x1, y1, x2, y2, gap)
  local along = math.atan2(y2 - y1, x2 - x1)
  love.graphics.line(x1 + gap * math.cos(along), y1 + gap * math.sin(along), x2 - gap * math.cos(along), y2 - gap * math.sin(along))
end

return shortened
