-- profile: love
local body, island = { x = 0, vx = 0 }, { energy = 0 }

function love.keypressed() body.vx = love.math.random() end

function love.update(dt)
  body.x = body.x + body.vx * dt
  island.energy = island.energy + body.vx * body.vx
end
