-- profile: love
function love.update(dt)
  if paused then return end -- want: undefined-name warning
  if DEBUG or commons ~= false then print(dt) end -- want: undefined-name hint
end
