-- Cheapest routes over a road map: a binary heap, hash tables by number and by name, and a small cache.
local seed = 1999
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function push(heap, item)
  local i = #heap + 1
  while i > 1 do
    local parent = math.floor(i / 2)
    if heap[parent].cost <= item.cost then
      break
    end
    heap[i] = heap[parent]
    i = parent
  end
  heap[i] = item
end

local function pop(heap)
  local top, last = heap[1], table.remove(heap)
  local size, i = #heap, 1
  while i * 2 <= size do
    local child = i * 2
    if child < size and heap[child + 1].cost < heap[child].cost then
      child = child + 1
    end
    if last.cost <= heap[child].cost then
      break
    end
    heap[i] = heap[child]
    i = child
  end
  if size > 0 then
    heap[i] = last
  end
  return top
end

local SIDE = 40
local function place(x, y)
  return x * 1000 + y
end

local roads = {}
local function connect(a, b, cost)
  roads[a] = roads[a] or {}
  table.insert(roads[a], {to = b, cost = cost})
end
for x = 1, SIDE do
  for y = 1, SIDE do
    if x < SIDE then
      connect(place(x, y), place(x + 1, y), random(9))
      connect(place(x + 1, y), place(x, y), random(9))
    end
    if y < SIDE then
      connect(place(x, y), place(x, y + 1), random(9))
      connect(place(x, y + 1), place(x, y), random(9))
    end
  end
end

local settled = 0
local function cheapest(from, to)
  local best, before, heap = {[from] = 0}, {}, {{at = from, cost = 0}}
  while #heap > 0 do
    local item = pop(heap)
    if item.at == to then
      local hops, at = 0, to
      while before[at] do
        hops, at = hops + 1, before[at]
      end
      return item.cost, hops
    end
    if item.cost == best[item.at] then
      settled = settled + 1
      for _, road in ipairs(roads[item.at]) do
        local cost = item.cost + road.cost
        if not best[road.to] or cost < best[road.to] then
          best[road.to] = cost
          before[road.to] = item.at
          push(heap, {at = road.to, cost = cost})
        end
      end
    end
  end
end

local cache, names, hits = {}, {}, 0
local costs, hops = 0, 0
for _ = 1, tonumber(arg and arg[1]) or 700 do
  local from, to = place(random(4) * 10, random(4) * 10), place(random(5) * 8, random(5) * 8)
  local name = from .. ">" .. to
  local route = cache[name]
  if route then
    hits = hits + 1
  else
    route = {cheapest(from, to)}
    cache[name] = route
    names[#names + 1] = name
    if #names > 50 then
      cache[table.remove(names, 1)] = nil
    end
  end
  costs, hops = costs + route[1], hops + route[2]
end

print(string.format("cost %d hops %d settled %d cached %d", costs, hops, settled, hits))
