-- profile: love
return function(slice, stick)
  local angle = math.deg(math.atan2(stick.y, stick.x)) % 360
  return math.min(math.abs(slice.angle + 360 - angle), math.abs(slice.angle - angle)) < 20
end
