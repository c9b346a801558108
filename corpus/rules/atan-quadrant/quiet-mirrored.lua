-- profile: love
local arm = love.graphics.newImage("arm.png")

function love.mousemoved(x, y)
  local dx, dy = x - 400, y - 300
  if dx == 0 then dx = 0.001 end
  love.graphics.draw(arm, 400, 300, math.atan(dy / dx), dx < 0 and -1 or 1, 1)
end
