-- profile: stormworks
local read = input.getBool
local place = {x = 1}
local limit = false
local function half(x) local _ = x / 2 end
local function speed() return input.getNumber(1) end
function onTick()
  held = read(1)
  output.setNumber(1, half(2) + 1) -- want: operand-type "returns nothing"
  output.setNumber(2, speed * 2) -- want: operand-type "call it"
  output.setNumber(3, place * 2) -- want: operand-type "a table"
  if limit then output.setNumber(4, limit * 2) end
  local value = read(2)
  value = value and 1 or 0
  output.setNumber(5, value * 2)
  output.setBool(1, property.getText("a") < 2) -- want: operand-type "tonumber"
  output.setNumber(6, value(2)) -- want: operand-type "calls value"
  for _, v in place do output.setNumber(7, v) end -- want: operand-type "pairs"
end
function onDraw()
  screen.drawText(0, 0, "held: " .. held) -- want: operand-type "tostring"
  screen.drawText(0, 8, "speed: " + place.x) -- want: operand-type "join text"
end
