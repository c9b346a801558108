-- profile: stormworks
---@channel input 1..3 turns circle
function onTick()
  -- A quaternion takes half of each angle.
  local a, b = input.getNumber(1) * math.pi, input.getNumber(2) * math.pi
  output.setNumber(1, math.cos(a) * math.cos(b) + math.sin(a) * math.sin(b))
  local half = input.getNumber(3) * math.pi
  output.setNumber(2, math.cos(half))
  output.setNumber(3, math.sin(half) * input.getNumber(4))
  -- And gives it back doubled.
  output.setNumber(4, math.sin(math.rad(2 * math.atan(input.getNumber(5), input.getNumber(6)) * (180 / math.pi))))
  -- A pivot takes -1 to 1.
  output.setNumber(5, math.atan(input.getNumber(7), input.getNumber(8)) / math.pi)
end
