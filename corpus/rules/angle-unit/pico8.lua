-- profile: pico8
ship = { x = 0, y = 0, a = 0 }

function _update()
 ship.a = (ship.a + 5) % 360
 ship.x += cos(ship.a) -- want: angle-unit warning
end

function _draw()
 for i = 0, 7 do
  pset(64 + cos(i / 8 * 2 * 3.14159) * 9, 64) -- want: angle-unit warning
 end
 pset(cos(t() * 4), sin(t() / 3))
end
