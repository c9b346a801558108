-- Rows of a grid are shared, swapped and grown through another name.
local blank = {0, 0, 0}
local grid = {blank, blank, {1, 2, 3}}
local function dump()
  local rows = {}
  for i, row in ipairs(grid) do rows[i] = table.concat(row, " ") end
  print(table.concat(rows, " | "))
end
local function grow(list, n) for i = 1, n do list[#list + 1] = i * 10 end end
grid[1][2] = 5
dump()
local held = grid[3]
grid[1], grid[3] = grid[3], grid[1]
grow(held, 6)
held[1] = -1
dump()
table.remove(blank)
dump()
