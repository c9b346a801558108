-- profile: nanos
math.atan2 = math.atan2 or function(y, x) return math.atan(y, x) end

return function(x, y) return math.atan2(y, x) end
