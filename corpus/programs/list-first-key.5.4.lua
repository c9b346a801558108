-- Lists whose keys start at 0, 2 or below 0, and what happens when they stop following one another.
local unpack = table.unpack or unpack

local function show(name, list)
  local keys = {}
  for key in pairs(list) do keys[#keys + 1] = key end
  table.sort(keys)
  local parts = {}
  for i, key in ipairs(keys) do parts[i] = key .. "=" .. list[key] end
  print(name, table.concat(parts, " "))
end

local function range(first, last)
  local list = {}
  for i = first, last do list[i] = i * 10 end
  return list
end

local zero = range(0, 4)
print(#zero, zero[0], zero[-1], zero[5], table.concat(zero, ","))
table.insert(zero, 50)
table.insert(zero, 1, 5)
print(table.remove(zero), table.remove(zero, 1), #zero)
table.sort(zero, function(a, b) return a > b end)
show("sorted", zero)
zero[0] = nil
zero[7] = 70
show("opened", zero)

local two = range(2, 3)
print(two[1], two[2], two[4])
two[1] = 10
print(#two, table.concat(two, ","))

local low = range(-3, 2)
print(#low, low[-3], low[-4])
for key in pairs(low) do
  if key % 2 == 0 then low[key] = nil end
end
show("odd", low)

local emptied = range(0, 1)
emptied[1] = nil
emptied[0] = nil
print(#emptied, next(emptied))
table.insert(emptied, 3)
print(#emptied, next(emptied))

local halves = range(0, 2)
for i = 0, 4 do halves[i / 2] = (halves[i / 2] or 0) + 1 end
print(halves[0], halves[0.5], halves[1], halves[2.5], halves[0 / 0])
print(pcall(function() halves[0 / 0] = 1 end))

local a, b, c = unpack(range(0, 2))
print(a, b, c)
a, b, c = unpack(range(0, 5), 0, 1)
print(a, b, c)
print(unpack(range(1, 3), 2))
print(select("#", unpack(range(1, 2), 0, 4)))
local copy = { 1, unpack(range(1, 3)) }
copy[#copy + 1] = 40
show("copy", copy)

local sum = 0
for key, item in next, range(0, 3) do sum = sum + key + item end
print(sum)

-- A key of another type finds nothing.
local names = { one = 1, two = 2 }
for _, key in ipairs({ 1, "two", 2.5, true, print }) do print(zero[key], names[key]) end
