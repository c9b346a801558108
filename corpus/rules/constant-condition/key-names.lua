-- profile: love
function love.keypressed(key)
  if key == "Escape" then print(1) end -- want: constant-condition "`escape`"
  if key == "escape" or key == "é" then print(2) end
end
