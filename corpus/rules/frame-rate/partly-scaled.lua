-- profile: love
local shot = { x = 0, life = 9, glow = 1, size = 4, aim = 0, carried = 0 }

function love.keypressed() shot.aim, shot.carried = love.math.random(), love.math.random() end

function love.update(dt)
  shot.velX = 300 * dt * math.cos(shot.aim) + shot.carried * math.cos(shot.aim)
  shot.x = shot.x + shot.velX -- want: frame-rate hint
  shot.life = shot.life - 2 * dt
  shot.glow = shot.glow - 3 * dt
  shot.size = shot.size + 5 * dt
end
