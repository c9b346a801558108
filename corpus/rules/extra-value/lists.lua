local gain = 0,5 -- want: extra-value
local x, y = 0, 0, 0
local z = 1, print(gain, x, y)
return z
