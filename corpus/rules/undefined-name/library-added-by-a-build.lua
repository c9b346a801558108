-- profile: stormworks
function onTick()
  local place = vec(1, 2, 3)
  output.setNumber(1, size(plus(place, times(unit(place), 2))))
end
