-- profile: stormworks
m = math
either = m.atan2 or m.atan

function onTick()
  local x, y = input.getNumber(1), input.getNumber(2)
  output.setNumber(1, m.atan2(x, y)) -- want: atan-dialect error "fixed: output.setNumber(1, m.atan(x, y))"
  output.setNumber(2, either(x, y))
  output.setNumber(3, m.atan(x, y))
end
