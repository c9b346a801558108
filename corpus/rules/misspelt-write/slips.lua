-- profile: stormworks
last, posX = 0, 0
steer = {sum = 0}
function onTick()
  local height = input.getNumber(1)
  output.setNumber(1, height - last + posX + steer.sum)
  lsat = height -- want: misspelt-write warning "did you mean `last`"
  posY = height
  steer.summ = 0 -- want: misspelt-write warning "did you mean `sum`"
  count = height -- want: misspelt-write "seen only by the code below"
end
local count = 0
function onDraw() screen.drawText(0, 0, count) end
