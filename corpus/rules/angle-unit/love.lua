-- profile: love
local turret = { angle = 0 }
local art = love.graphics.newImage("turret.png")

function love.update(dt)
  turret.angle = (turret.angle + 90 * dt) % 360
end

function love.draw()
  love.graphics.draw(art, 10, 10, turret.angle) -- want: angle-unit warning "fixed: love.graphics.draw(art, 10, 10, math.rad(turret.angle))"
  love.graphics.rotate(45) -- want: angle-unit warning
  love.graphics.arc("fill", 0, 0, 10, 0, 270) -- want: angle-unit warning
  for spoke = 0, 359, 30 do
    love.graphics.points(math.cos(spoke) * 40, math.sin(spoke) * 40) -- want: angle-unit warning
  end
end

function love.mousepressed(x, y)
  local aim = math.atan2(y - 300, x - 400)
  love.graphics.rotate(math.rad(aim)) -- want: angle-unit warning "in radians already"
  local shown = math.atan2(y, x) * math.pi / 180 -- want: angle-unit warning "converted as if"
  print(shown)
end

function love.wheelmoved(_, notches)
  turret.spin = (turret.spin + notches) % 360
  print(math.cos(turret.spin)) -- want: angle-unit warning
end

function love.keypressed()
  local spread = love.math.random(-15, 15)
  local direction = math.random() * 360
  print(math.cos(direction)) -- want: angle-unit hint
  print(math.sin(spread)) -- want: angle-unit hint
end
