-- profile: love
require("lib.missing")
function love.update(dt)
  Timer.update(dt, LIMIT, tween(dt), settings.volume)
  print(gravity * dt) -- want: undefined-name warning
  if isClicked then print(dt) end -- want: undefined-name hint
  print(love.window.getDesktopDimensions(display)) -- want: undefined-name hint
  _G["red" .. "_dark"] = 1
  print(red_dark)
  if profiler then profiler.mark() end
end
Options = {}
local function new()
  local options = options or {} -- want: undefined-name hint
  return options
end
return new
