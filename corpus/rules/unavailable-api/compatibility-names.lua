-- profile: stormworks
local M = math
function onTick()
  output.setNumber(1, math.pow(2, 3)) -- want: unavailable-api error "x ^ y"
  output.setNumber(2, M.log10(100)) -- want: unavailable-api error
  output.setNumber(3, _G.gain) -- want: unavailable-api error
  debug.log(_VERSION) -- want: unavailable-api
end
