-- profile: stormworks
function onTick()
  local heading = input.getNumber(1) * 360
  local bearing = math.atan(input.getNumber(2), input.getNumber(3))
  output.setNumber(1, math.sin(bearing - heading)) -- want: mixed-angle-units warning
  local tilt = input.getNumber(4)
  output.setBool(1, tilt > 30) -- want: mixed-angle-units hint
end
