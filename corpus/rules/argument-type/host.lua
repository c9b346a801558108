-- profile: love
function love.draw()
  local mode = "fil"
  love.graphics.circle(mode, 0, 0, 4) -- want: argument-type error "did you mean `fill`"
  love.graphics.setColor(255, 80, 80) -- want: argument-type warning "divide"
  love.graphics.translate("12", 4)
  print(math.floor("x")) -- want: argument-type error
  for _ in ipairs(#arg) do print(1) end -- want: argument-type "a number"
end
