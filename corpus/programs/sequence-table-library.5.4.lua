-- The table library's edges: overlapping moves, counts with nils, and positions out of range.
local t = {1, 2, 3, 4, 5}
print(table.concat(table.move(t, 1, 4, 2), ""), table.concat(table.move(t, 2, 5, 1), ""))
print(table.concat(table.move({7.0, 8}, 1, 2, 3, {"a", "b"}), " "))
local packed = table.pack(nil, 2, nil)
print(packed.n, table.unpack(packed, 1, packed.n))
print(table.remove({}), table.remove({1}, 2), (pcall(table.remove, {1}, 5)))
print((pcall(table.concat, {1, true})), table.concat({}, "x"), table.concat({1, 2}, "x", 2, 1))
local virtual = setmetatable({}, {__index = function(_, i) if i <= 3 then return i * i end end, __len = function() return 3 end})
print(table.concat(virtual, "+"), table.unpack(virtual))
for i, v in ipairs(virtual) do io.write(i, ":", v, " ") end
print(rawlen(virtual))
