-- profile: love
local vel, hero, drag = { x = 0, y = 0 }, { x = 0, speed = 120 }, 0.5

function love.update(dt)
  vel.x = vel.x * (1 - drag) -- want: frame-rate warning "use vel.x * (1 - drag * dt)"
  vel.y = vel.y * (1 - drag * dt)
  if love.keyboard.isDown("right") then
    hero.x = hero.x + hero.speed * dt
  elseif love.keyboard.isDown("left") then
    hero.x = hero.x - hero.speed -- want: frame-rate warning "per second"
  end
end
