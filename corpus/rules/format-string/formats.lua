-- profile: stormworks
function onTick() speed, ticks = input.getNumber(1), (ticks or 0) + 1 end
function onDraw()
  local show = function(text) screen.drawText(0, 0, text) end
  show(("%d"):format(speed * 3.6)) -- want: format-string warning "not whole"
  show(string.format("%d", ticks / 60)) -- want: format-string warning
  show(string.format("%d", 2.5)) -- want: format-string error
  show(string.format("%d %d %d", math.floor(speed), speed // 1, speed - speed % 1))
  show(string.format("%d %d", screen.getWidth() / 2, ticks))
  show(string.format("%.1f of %.1f", speed)) -- want: format-string error "needs 2"
  show(string.format("speed", speed)) -- want: format-string warning "not shown"
  show(string.format("%.0f%", speed)) -- want: format-string error "%%"
  show(string.format("%.0f%% %f", speed, speed > 1)) -- want: format-string error "a boolean"
end
