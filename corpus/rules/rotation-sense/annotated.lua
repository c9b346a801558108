-- profile: stormworks
---@channel input 3 turns anticlockwise
---@channel input 6 turns clockwise circle zero=north
function onTick()
  local east, north = input.getNumber(4) - input.getNumber(1), input.getNumber(5) - input.getNumber(2)
  local compass, goal = input.getNumber(3), input.getNumber(6)
  if input.getBool(1) then goal = math.atan(east, north) / (2 * math.pi) end
  output.setNumber(1, (goal - compass + 0.5) % 1 - 0.5) -- want: rotation-sense warning
end
