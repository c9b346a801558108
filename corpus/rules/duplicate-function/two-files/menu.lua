function love.draw() print(2) end
