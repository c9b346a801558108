-- profile: stormworks
local function width(number)
  return number < 0 and 20 or 15
end

function onDraw()
  screen.drawText(width(course), 0, course)
end

function onTick()
  course = -input.getNumber(1) * 360 % 360
end
