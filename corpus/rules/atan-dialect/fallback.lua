-- profile: love
local atan2 = math.atan2 or function(y, x) return math.atan(y, x) end
return atan2
