-- profile: stormworks
local function degToRad(d) return d * 180 / math.pi end -- want: angle-unit warning "as the function's name says"

function onTick()
  course = math.atan(input.getNumber(1), input.getNumber(2))
  output.setNumber(1, math.sin(property.getNumber("Sweep" .. " (degrees)"))) -- want: angle-unit warning
  for i = 1, 8 do
    output.setNumber(i + 1, math.sin(input.getNumber(i * 4 - 2))) -- want: angle-unit hint "radar"
  end
end

function onDraw()
  screen.drawText(1, 1, math.floor(course) .. " deg") -- want: angle-unit warning
  local sides = 12
  for i = 0, sides do
    local share = i / sides -- want: angle-unit warning "share of a turn"
    screen.drawLine(0, 0, math.cos(share) * 9, math.sin(share) * 9)
  end
end
