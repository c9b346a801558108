-- profile: love
local phase = 0
function love.draw()
  love.graphics.points(math.cos(phase), math.sin(phase))
  phase = phase + 0.001
  if phase >= 180 then phase = 0 end -- want: mixed-angle-units hint
end
