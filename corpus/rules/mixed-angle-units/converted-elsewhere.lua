-- profile: stormworks
function onTick()
  local stop = input.getNumber(1)
  local climb = math.asin(input.getNumber(2)) / (2 * math.pi)
  output.setBool(1, climb > stop / 360)
  output.setBool(2, climb < -stop) -- want: mixed-angle-units warning
  local compass = input.getNumber(3) + 180 -- want: mixed-angle-units hint
  output.setNumber(1, compass)
end
