-- profile: love
local pulse = 0

function love.update(dt) pulse = math.fmod(pulse + dt * 5, math.pi) end
function love.draw() love.graphics.setColor(1, 1, math.sin(pulse)) end
