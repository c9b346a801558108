-- profile: stormworks
function onTick()
  local goal = math.atan(input.getNumber(1), input.getNumber(2)) / (2 * math.pi)
  local mountYaw = input.getNumber(3)
  if goal > -0.3 and goal < 0.3 then
    output.setNumber(1, (goal - mountYaw) * 5) -- want: missing-wrap hint
  end
end
