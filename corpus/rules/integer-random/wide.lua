-- profile: love
local phase = math.random(math.pi * 20) / 10
local turn = math.random(0, math.pi * 2) -- want: integer-random warning
return phase, turn
