-- profile: stormworks
tau = math.pi * 2
blips = {}

function onTick()
  for i = 0, 3 do
    blips[i + 1] = { input.getNumber(i * 4 + 1), input.getNumber(i * 4 + 2), input.getNumber(i * 4 + 3) * tau }
  end
  lookX = math.sin(input.getNumber(20) * tau)
  lookY = math.sin(input.getNumber(21)) -- want: angle-unit hint "converts others"
  -- Three in a row are Euler angles, in radians.
  up = math.cos(input.getNumber(25)) * math.cos(input.getNumber(26)) + math.sin(input.getNumber(27))
end

function onDraw()
  for _, blip in ipairs(blips) do
    screen.drawCircle(blip[1] * math.sin(blip[2]), lookX + lookY + up, math.cos(blip[3])) -- want: angle-unit warning "other angle"
  end
end
