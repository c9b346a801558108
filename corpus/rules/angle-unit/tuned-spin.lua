-- profile: love
local blade = { art = love.graphics.newImage("blade.png"), angle = 0 }

function love.update(dt) blade.angle = blade.angle + 0.2 * dt end

function love.draw()
  love.graphics.draw(blade.art, 0, 0, math.deg(blade.angle)) -- want: angle-unit hint
end
