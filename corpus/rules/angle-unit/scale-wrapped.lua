-- profile: stormworks
---@channel input 5 turns
function onTick()
  local share = math.atan(input.getNumber(1), input.getNumber(2)) / math.pi % 1 -- want: angle-unit warning "factor of 2"
  output.setNumber(1, share)
  output.setNumber(2, 9 * math.sin(input.getNumber(5) * math.pi)) -- want: angle-unit warning "factor of 2"
end
