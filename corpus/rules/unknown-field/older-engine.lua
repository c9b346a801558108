-- profile: love
function love.draw()
  love.graphics.drawq() -- want: unknown-field hint "another version"
  love.graphics.setCaption("a") -- want: unknown-field hint
  love.graphics.setMode(800, 600) -- want: unknown-field hint
  love.graphics.setColor(255, 80, 80)
end
