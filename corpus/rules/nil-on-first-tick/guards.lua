-- profile: stormworks
function start() sum = 0 end
function onDraw() width = screen.getWidth() end
function onTick()
  local height = input.getNumber(1)
  if not started then
    started = true
    start()
  end
  sum = sum + height
  if last then output.setNumber(1, height - last) end
  output.setNumber(2, older and height - older or 0)
  output.setNumber(3, width / 2)
  if not oldest then
    oldest = height
    return
  end
  output.setNumber(4, height - oldest)
  last, older = height, height
end
