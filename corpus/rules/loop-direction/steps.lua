local list, none = {1, 2}, 0
for i = #list, 1 do print(i) end -- want: loop-direction "fixed: for i = #list, 1, -1 do"
for i = 10, 1 do print(i) end -- want: loop-direction
for i = 1, #list, -1 do print(i) end -- want: loop-direction
for i = 1, none do print(i) end
for i = #list, 8 do print(i) end
