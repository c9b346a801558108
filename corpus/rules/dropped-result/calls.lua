local name = tostring(arg)
name:upper() -- want: dropped-result
name:gsub("a", "b") -- want: dropped-result
name:gsub("a", print)
math.random()
