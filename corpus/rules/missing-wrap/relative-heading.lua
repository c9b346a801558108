-- profile: stormworks
local function wrap(turns) return (turns + 0.5) % 1 - 0.5 end

function onTick()
  local mountYaw = input.getNumber(1) - input.getNumber(2)
  local goal = math.atan(input.getNumber(3), input.getNumber(4)) / (2 * math.pi)
  output.setBool(1, math.abs(wrap(mountYaw)) < 0.4)
  output.setNumber(1, 5 * (goal - mountYaw)) -- want: missing-wrap hint
end
