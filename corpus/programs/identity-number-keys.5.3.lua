-- Floats with whole values are the same keys as integers; strings are not.
local cells = {}
for i = 1, 3 do cells[i * 1.0] = i end
cells[4 / 2] = "two"
cells["2"] = "text"
cells[2.5] = "half"
cells[-0.0] = "zero"
cells[2 ^ 53] = "big"
cells[true] = "yes"
print(#cells, cells[2], cells["2"], cells[5 / 2], cells[0], cells[1 << 53], cells[(1 << 53) + 1], cells[1 == 1])
print(math.type((next({[8.0] = true}))), math.type((next({[1e100] = true}))))
print(cells[0 / 0], cells[nil])
print(pcall(function() cells[0 / 0] = 1 end))
print(pcall(function() cells[cells.missing] = 1 end))
