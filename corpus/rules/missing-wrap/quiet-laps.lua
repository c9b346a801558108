-- profile: stormworks
function onTick()
  nose = -input.getNumber(17) * 360 % 360
  goal = math.deg(math.atan(input.getNumber(1), input.getNumber(2))) % 360
end

function onDraw()
  for lap = -360, 360, 360 do
    local along = goal - nose + lap
    if math.abs(along) < 40 then screen.drawText(48 + along * 1.2, 2, "v") end
  end
end
