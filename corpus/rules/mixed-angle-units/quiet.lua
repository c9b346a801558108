-- profile: stormworks
function onTick()
  t = math.atan(input.getNumber(1), input.getNumber(2))
  output.setNumber(1, math.sin(t + math.pi))
  t = input.getNumber(3) * 360
  output.setNumber(2, (t + 180) % 360)
  count = (count or 0) + 1
  if count > 180 then count = 0 end
  output.setNumber(3, math.sin(count / 10))
  local winch = input.getNumber(4) * 2 * math.pi * 0.25
  output.setBool(1, winch > 90)
  local pitch = input.getNumber(5) * 2 * math.pi
  output.setNumber(4, 16 + pitch * 40)
end
