-- profile: stormworks
function onTick()
  local speed, armed, rudder = input.getNumber(1), input.getBool(1), input.getNumber(2)
  output.setNumber(1, math.max(sped, 0.1) + speed) -- want: undefined-name error "did you mean `speed`"
  output.setNumber(2, ruder or rudder) -- want: undefined-name warning "did you mean `rudder`"
  if armd then output.setBool(1, armed) end -- want: undefined-name warning
  if rudder == nill then return end -- want: undefined-name hint
end
function onDraw()
  if armed then screen.drawClear() end -- want: undefined-name warning "not in scope there"
end
state = {sum = sum or 0} -- want: undefined-name hint
