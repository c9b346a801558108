-- profile: stormworks
function toRadians(x) return x / math.pi * 180 end -- want: angle-unit warning "as the function's name says"
function pixelsToRadians(x) return math.rad(x) * 0.2 end

function onTick()
  local lowest = property.getNumber("Lowest") / 360
  local pitch = math.asin(input.getNumber(1)) / (2 * math.pi)
  -- Both sides are out alike, so the test gives the right answer.
  output.setBool(1, math.sin(pitch) > math.sin(lowest)) -- want: angle-unit hint
end

function onDraw()
  local climb = math.atan(screen.getHeight(), screen.getWidth())
  screen.drawText(1, 1, climb / (math.pi * 180)) -- want: angle-unit warning "one side of the fraction"
end

function ripple(y, x)
  local share = math.atan(y, x) / (2 * math.pi)
  return math.sin(share * 4 * math.pi) -- two cycles to a turn
end
