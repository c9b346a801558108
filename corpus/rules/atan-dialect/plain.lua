-- dialect: 5.4
return function(x, y) return math.atan2(y, x) end -- want: atan-dialect warning
