-- profile: love
function love.load() elapsed = 0 end
function love.update(dt) elapsed = elapsed + dt end
