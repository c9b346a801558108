-- profile: stormworks
function onTick()
  local goal = math.atan(input.getNumber(1), input.getNumber(2)) / (2 * math.pi)
  local compass = -input.getNumber(3)
  output.setNumber(1, ((goal - compass + 0.5) - 0.5) * 3) -- want: wrong-wrap warning "no wrap in between"
end
