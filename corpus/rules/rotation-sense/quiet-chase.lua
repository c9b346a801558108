-- profile: love
local hero, hounds = { x = 0, y = 0 }, {}

function love.update(dt)
  hero.x, hero.y = hero.x + 30 * dt, hero.y + 10 * dt
  for _, hound in ipairs(hounds) do
    local gap = math.atan2(hero.y - hound.y, hero.x - hound.x) - hound.angle
    hound.angle = hound.angle + ((gap + math.pi) % (2 * math.pi) - math.pi) * dt
    hound.x = hound.x + math.cos(hound.angle) * 50 * dt
    hound.y = hound.y + math.sin(hound.angle) * 50 * dt
  end
end
