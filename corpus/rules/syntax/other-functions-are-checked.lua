-- profile: stormworks
function helper(x)
  gain = = 2 -- want: syntax
  local spare = x
end
function onTick()
  local height = input.getNumber(1)
  output.setNumber(1, heigth * gain + height) -- want: undefined-name error
  output.setNumber(2) -- want: argument-count
end
