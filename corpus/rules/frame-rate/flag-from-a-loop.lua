-- profile: love
local swarm = { x = 0, y = 0, speed = 40, dropSpeed = 20, glow = 0 }

function love.keypressed() swarm.speed = -swarm.speed end

function love.update(dt)
  swarm.x, swarm.glow = swarm.x + swarm.speed * dt, swarm.glow + 2 * dt
  local isAtEdge = false
  for column = 1, 9 do
    if swarm.x + column > 800 then isAtEdge = true end
  end
  if isAtEdge == true then
    swarm.y = swarm.y + swarm.dropSpeed -- want: frame-rate hint
  end
end
