-- profile: love
require("menu")
function love.draw() print(1) end -- want: duplicate-function
