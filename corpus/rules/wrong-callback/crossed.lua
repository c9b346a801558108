-- profile: stormworks
read = input.getNumber
function label(text) screen.drawText(1, 1, text) end -- want: wrong-callback "only during onDraw"
function either() return screen and screen.getWidth() end
function onTick()
  label(either())
end
function onDraw()
  screen.drawText(1, either(), read(1)) -- want: wrong-callback "input.getNumber works only during onTick"
end
