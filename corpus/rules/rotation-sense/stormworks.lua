-- profile: stormworks
---@channel input 3 turns anticlockwise circle zero=north
function onTick()
  local east, north = input.getNumber(4) - input.getNumber(1), input.getNumber(5) - input.getNumber(2)
  local bearing = math.atan(east, north) / (2 * math.pi)
  output.setNumber(1, (bearing - input.getNumber(3) + 0.5) % 1 - 0.5) -- want: rotation-sense warning
  output.setNumber(2, (bearing + input.getNumber(3) + 0.5) % 1 - 0.5)
end
