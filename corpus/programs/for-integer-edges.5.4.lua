-- Integer loops end at the largest integer, clip float limits, and ignore changes to their variable.
local function walk(from, to, step)
  local seen = {}
  for i = from, to, step do seen[#seen + 1] = i end
  return table.concat(seen, " ")
end
print(walk(math.maxinteger - 1, math.maxinteger, 1))
print(walk(math.mininteger + 2, math.mininteger, -2))
print(walk(1, math.maxinteger, math.maxinteger // 2 + 1))
print(walk(1, 3.9, 1), walk(3, 0.5, -1), walk(1.0, 3, 1), walk(1, 2, 0.5), walk(1, -math.huge, 1))
print(pcall(walk, 1, 2, 0))
print((pcall(walk, 1, nil, 1)), (pcall(walk, {}, 2, 1)))
for i = math.maxinteger - 1, math.maxinteger do io.write(i, " ") end
for i = 1, math.huge do if i > 2 then print(math.type(i)) break end end
for i = 1, 3 do
  i = i * 1.5
  io.write(tostring(i), " ")
end
print()
