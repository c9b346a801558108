-- profile: stormworks
function onTick()
  local roll = input.getNumber(1) * 2 * math.pi
  local pitch = input.getNumber(2) * math.pi -- want: angle-unit warning "converts others"
  output.setNumber(1, math.sin(pitch) * math.cos(roll))
end
