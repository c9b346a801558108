-- profile: love
local swing = 0
function love.keypressed()
  swing = swing + 0.4
  if swing % math.pi * 2 <= 0.6 then swing = 0 end -- want: wrong-wrap hint
end
