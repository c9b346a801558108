-- profile: stormworks
function vx(a, b)
  return {x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x}
end
function onTick()
  local throttle = input.getNumber(1)
  output.setNumber(1, throtle * 2) -- want: undefined-name error "did you mean `throttle`"
  output.setNumber(2, throtle * 3)
  output.setNumber(3, sqrt(throttle)) -- want: undefined-name error "math.sqrt"
  output.setNumber(4, cross(up, up).x) -- want: undefined-name error "did you mean `vx`"
  output.setNumber(5, trim) -- want: undefined-name warning
  if override then output.setNumber(6, override + 1) end -- want: undefined-name warning
  up = {x = 0, y = 1, z = 0}
end
