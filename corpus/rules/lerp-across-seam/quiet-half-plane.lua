-- profile: pico8
kite = { dx = 0, a = 0.25 }

function _update()
  if btn(0) then kite.dx -= 0.5 end
  if btn(1) then kite.dx += 0.5 end
  kite.a += (atan2(kite.dx, -3) - kite.a) * 0.1
end
