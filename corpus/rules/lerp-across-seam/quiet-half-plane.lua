-- profile: pico8
kite = { drift = 0, lean = 0.25 }

function _update()
  if btn(0) then kite.drift -= 0.5 end
  kite.lean += (atan2(kite.drift, -3) - kite.lean) * 0.1
end
