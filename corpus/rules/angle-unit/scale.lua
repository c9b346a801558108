-- profile: stormworks
---@channel input 1..3 turns circle
local function place(x, y, angle)
  return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
end

function onTick()
  local spin = input.getNumber(1) * math.pi -- want: angle-unit warning "factor of 2"
  output.setNumber(1, (place(input.getNumber(10), input.getNumber(11), spin)))

  local course = math.atan(input.getNumber(12), input.getNumber(13)) / math.pi -- want: angle-unit warning "factor of 2"
  output.setNumber(2, (course + input.getNumber(2) + 0.5) % 1 - 0.5)

  local dial = input.getNumber(3) * 180 -- want: angle-unit warning "factor of 2"
  output.setNumber(3, math.sin(math.rad(dial)))
end
