-- Loops and small functions whose accesses to lists find an item missing halfway through a round.
local function range(first, last)
  local list = {}
  for i = first, last do list[i] = i end
  return list
end

local function swap(list, i, j)
  local kept = list[i]
  list[i] = list[j]
  list[j] = kept
end

local from, to, stores = range(1, 6), range(1, 3), 0
for i = 1, 8 do
  stores = stores + 1
  to[1] = to[1] + i
  if i % 2 == 0 then
    to[i] = (from[i] or -1) + to[1]
  elseif from[i] then
    to[i] = from[i]
  else
    break
  end
  to[1] = to[1] + to[i]
end
print(stores, table.concat(to, " "))

-- A store changes the key of the next access, and a call moves the items.
local links = { 2, 3, 1 }
for i = 1, 3 do
  links[links[1]] = links[links[1]] % 3 + 1
  links[1] = links[links[1]]
  links[links[1]] = i
  table.insert(links, links[1])
  links[1] = links[1] % 3 + 1
end
print(table.concat(links, " "))

-- The list is reached only where it is not nil.
local boxes, found = { { items = range(0, 2) }, {}, { items = range(1, 1) } }, 0
for i = 1, 4 do
  local box = boxes[i]
  if box and box.items and box.items[2] == 2 then found = found + i end
end
print(found)

local slots = range(1, 4)
for i = 1, 4 do swap(slots, i, i + 2) end
for i = 1, 6 do io.write(tostring(slots[i]), " ") end

local sum, i = 0, 1
print(pcall(function()
  while from[i] < 10 do
    sum = sum + from[i]
    i = i + 1
  end
end))
print(sum, i)
