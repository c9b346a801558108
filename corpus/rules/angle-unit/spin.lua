-- profile: love
local fan, wheel, clock = { angle = 0 }, { turned = 0, rate = 270 }, 0

function love.update(dt)
  fan.angle = fan.angle + 180 * dt -- want: mixed-angle-units warning "180 a second"
  wheel.turned = wheel.turned + wheel.rate * dt -- want: mixed-angle-units warning
  clock = clock + 90 * dt
end

function love.draw()
  love.graphics.rotate(fan.angle)
  love.graphics.points(math.cos(wheel.turned), math.sin(wheel.turned))
  love.graphics.translate(0, math.sin(clock))
end
