-- profile: stormworks
local read = input.getNumber
function onTick()
  engaged, gear, text = read(1), read(2), property.getText("mode")
  if engaged then output.setBool(1, true) end -- want: constant-condition warning "even 0"
  if gear then output.setNumber(1, gear) end -- want: constant-condition hint
  if last then output.setNumber(2, 1) end
  last = gear
  if gear % 2 then output.setBool(2, true) end -- want: constant-condition
  output.setBool(3, gear == true) -- want: constant-condition "a number is never equal to a boolean"
  if text == "a" or "b" then output.setBool(4, true) end -- want: constant-condition "not compared"
  output.setBool(5, type(gear) == "nubmer") -- want: constant-condition "`number`"
  output.setBool(6, type(gear == "number")) -- want: constant-condition "inside the brackets"
  output.setBool(7, gear > 1 and false or true) -- want: constant-condition "passes over"
  output.setBool(8, text == {}) -- want: constant-condition "new table"
  output.setNumber(3, gear or 0)
  output.setBool(9, not engaged) -- want: constant-condition
  output.setBool(10, 0) -- want: constant-condition "even 0"
  output.setBool(11, 1)
  while 1 do break end
end
