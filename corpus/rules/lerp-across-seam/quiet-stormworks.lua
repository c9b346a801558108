-- profile: stormworks
function onTick()
  local lift, yaw = input.getNumber(1), input.getNumber(2)
  output.setNumber(1, (lift + yaw) / 2)
end
