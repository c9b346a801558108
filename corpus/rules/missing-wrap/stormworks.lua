-- profile: stormworks
previous = 0

function onTick()
  local compass = input.getNumber(1)
  output.setNumber(1, (compass - previous) * 60) -- want: missing-wrap warning
  previous = compass
  local wanted = input.getNumber(2)
  local heading = (1 - input.getNumber(3)) % 1 * 360
  output.setNumber(2, (wanted - heading) / 90) -- want: missing-wrap warning
  local aim = math.atan(input.getNumber(4), input.getNumber(5)) / (2 * math.pi)
  local pivot = input.getNumber(6)
  output.setNumber(3, math.max(-1, math.min(1, (aim - pivot) * 8))) -- want: missing-wrap
  shown = math.deg(math.atan(input.getNumber(7), input.getNumber(8))) % 360 + 90 -- want: missing-wrap hint
end

function onDraw()
  screen.drawText(1, 1, string.format("%03.0f", shown))
end
