-- profile: love
function love.keyPressed(key) print(key) end -- want: misspelt-callback "fixed: function love.keypressed(key)"
function love.udpate(dt) print(dt) end -- want: misspelt-callback "love.update"
function love.loads() print(1) end
function love.draw() love.loads() end
function love.exit() print(1) end -- want: misspelt-callback "no callback love.exit"
function love:mousepressed(x) print(x) end -- want: misspelt-callback "write `function love.mousepressed`"
