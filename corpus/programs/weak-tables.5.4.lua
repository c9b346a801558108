-- Weak tables lose what nothing else holds, and keep what a variable in scope holds.
local function size(t)
  local n = 0
  for _ in pairs(t) do n = n + 1 end
  return n
end
local function fill(t, n, make)
  for i = 1, n do make(t, i) end
  return t
end

local values = fill(setmetatable({}, { __mode = "v" }), 50, function(t, i) t[i] = {} t["k" .. i] = {} end)
local neverRead = {}
values.kept, values.text, values.number = neverRead, "text", 1
unread = {}
values.global = unread
collectgarbage()
print(size(values), #values, values.text, values.k1)

local strong, removed = {}, setmetatable({}, { __mode = "v" })
fill(removed, 3, function(t, i) t[i] = {} strong[t[i]] = true end)
for key in pairs(strong) do strong[key] = nil collectgarbage() end
collectgarbage()
print(size(removed))

local keys = fill(setmetatable({}, { __mode = "k" }), 50, function(t, i) t[{}] = i t[function() return i end] = i end)
local function holdsItsArgument(key)
  keys[key] = true
  collectgarbage()
  return size(keys)
end
print(holdsItsArgument({}))
local dropped = {}
keys[dropped] = true
dropped = nil
collectgarbage()
print(size(keys))

-- A value that refers to its own key does not keep it.
local private = fill(setmetatable({}, { __mode = "k" }), 50, function(t) local o = {} t[o] = { owner = o } end)
local owner = {}
private[owner] = { name = "kept" }
collectgarbage()
print(size(private), private[owner].name)

local late = {}
setmetatable(late, late)
late.__mode = "v"
fill(late, 9, function(t, i) t[i] = {} end)
collectgarbage()
print(size(late))

local list = setmetatable({}, { __mode = "kv" })
for i = 1, 5 do table.insert(list, 6 - i) end
table.sort(list)
print(table.concat(list, " "), next(list, 4), rawlen(list), getmetatable(list).__mode)
setmetatable(list, nil)
fill(list, 2, function(t, i) t[i] = {} end)
collectgarbage()
print(#list, size(list))

local function doomed(name)
  return setmetatable({ name = name }, { __gc = function(o) print("finalized", o.name) risen = o end })
end
fill(nil, 3, function(_, i) doomed(i) end)
local guard = doomed("guard")
collectgarbage()
print("collected", risen.name)
local done = false
fill(nil, 1, function() setmetatable({}, { __gc = function() done = true end }) end)
local litter = {}
repeat litter[1] = ("x"):rep(1000) until done
doomed("last")
