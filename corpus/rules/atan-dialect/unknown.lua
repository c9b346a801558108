return function(x, y) return math.atan2(y, x), math.atan(y, x) end
