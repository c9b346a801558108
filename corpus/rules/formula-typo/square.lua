local Hud = {}

function Hud.cell(screen, countX, countY, put)
  local screenX, screenY = screen:size()
  local atX = screenX / 19 * countX
  local atY = screenX / 19 * countY -- want: formula-typo hint
  put(atX, atY)
end

-- A name that strays each time is the side of a square.
function Hud.sights(aimX, aimY, screenX, screenY, draw)
  draw(aimX - screenX * 0.03, aimY - screenX * 0.03, "outer") -- want: formula-typo hint
  draw(screenX, screenY)
  draw(aimX - screenX * 0.02, aimY - screenX * 0.02, "middle", 1) -- want: formula-typo hint
  draw(aimX - screenX * 0.01, aimY - screenX * 0.01, "inner", 1, 2) -- want: formula-typo hint
end

return Hud
