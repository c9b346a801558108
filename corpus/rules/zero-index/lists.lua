local gears, grown, keyed, filled = {1.5, 2}, {}, {[0] = 1, 2}, {}
table.insert(grown, 1)
for i = 0, 3 do filled[i] = i end
print(gears[0]) -- want: zero-index
for i = 0, #grown do print(grown[i]) end -- want: zero-index "the loop starts at 0"
for i = 0, #gears do if i > 0 then print(gears[i]) end end
print(keyed[0], filled[0], gears[0] or 1)
