return function(ball, kicker, push)
  local side = kicker.x - ball.x
  local slant = math.atan((kicker.y - ball.y) / (kicker.x - ball.x))
  local away = side > 0 and -1 or 1
  push(away * math.cos(slant), away * math.sin(slant))
end
