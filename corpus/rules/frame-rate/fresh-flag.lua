-- profile: love
local swarm = { x = 0, y = 0, speed = 40, glow = 0, spin = 0 }

function love.keypressed() swarm.speed = -swarm.speed end

function love.update(dt)
  swarm.x = swarm.x + swarm.speed * dt
  swarm.glow, swarm.spin = swarm.glow + 2 * dt, swarm.spin + 3 * dt
  if swarm.x > 800 then swarm.isInside = false else swarm.isInside = true end
  if not swarm.isInside then
    swarm.y = swarm.y + 20 -- want: frame-rate hint
  end
end

-- This draws the velocity, and moves nothing.
function love.draw()
  local tip = swarm.x + swarm.speed
  love.graphics.line(swarm.x, swarm.y, tip, swarm.y)
end
