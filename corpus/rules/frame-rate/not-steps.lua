-- profile: love
local ball = { x = 0, y = 0, dy = 0, angle = 0 }

local function isSolid(x, y) return y > x end

function love.update(dt)
  ball.y = ball.y + ball.dy * dt
  ball.angle = ball.angle + math.pi * dt
  while ball.angle < 0 do ball.angle = ball.angle + math.pi * 2 end
  while isSolid(ball.x, ball.y) do ball.y = ball.y - 2 end
  ball.slope = math.atan2(ball.y - ball.dy, ball.x)
end
