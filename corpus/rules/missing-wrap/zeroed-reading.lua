-- profile: stormworks
local rest = property.getNumber("Rest") / 360

function onTick()
  local mountYaw = input.getNumber(1) - rest
  local goal = math.atan(input.getNumber(2), input.getNumber(3)) / (2 * math.pi)
  output.setBool(1, math.abs(goal - mountYaw) < 0.01) -- want: missing-wrap hint
end
