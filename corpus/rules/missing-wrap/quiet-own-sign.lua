return function(gun, dx, dy)
  local gap = math.deg(math.atan(dy, dx)) + 180 - gun.angle
  local sign = gap > 0 and 1 or -1
  local flip = gap * sign > 180 and -1 or 1
  gun.angle = (gun.angle + (gap * sign > 2 and 2 * sign * flip or 0)) % 360
end
