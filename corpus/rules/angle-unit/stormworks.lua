-- profile: stormworks
local function rotate(x, y, a)
  return x * math.cos(a) - y * math.sin(a), x * math.sin(a) + y * math.cos(a)
end

---@channel input 9 turns
function onTick()
  local compass = input.getNumber(1)
  output.setNumber(1, math.sin(compass)) -- want: angle-unit warning "converts others"
  local turns = math.atan(input.getNumber(2), input.getNumber(3)) / (2 * math.pi)
  output.setNumber(2, (rotate(1, 0, turns))) -- want: angle-unit warning
  output.setNumber(3, math.cos(input.getNumber(9))) -- want: angle-unit warning
  local lean = input.getNumber(4)
  output.setNumber(4, math.sin(lean * 2 * math.pi))
  output.setNumber(5, math.cos(lean)) -- want: angle-unit warning
  local twice = input.getNumber(5) * math.pi * 2
  output.setNumber(6, math.sin(twice * math.pi * 2)) -- want: angle-unit warning
  local tilt = input.getNumber(6)
  output.setNumber(7, math.tan(math.rad(tilt))) -- want: angle-unit hint
end
