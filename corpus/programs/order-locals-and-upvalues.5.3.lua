-- A local is read when its operator runs, an upvalue or an argument before the call beside it.
local level = 1
local function raise() level = level + 10 return 100 end
print(level + raise(), raise() + level)
print((function() return level + raise() end)())
print(level, raise(), level)
print(level .. ":" .. raise(), level * 1 + raise(), level < raise())
local log = {}
local function note(v) log[#log + 1] = v return v end
local record = {z = note("z"), note("one"), [note("key")] = note("value"), a = note("a")}
log[#log + 1] = note("late")
print(table.concat(log, " "), record.key)
local function receiver() note("self") return {go = function(_, x) return x end} end
log = {}
print(receiver():go(note("arg")), note(1) > note(2), false and note("no"), note(nil) or note("yes"), table.concat(log, " "))
-- The table and the key of each of several targets are read after the values too.
local point, slot, slots = {x = 1, y = 2}, 1, {0, 0}
local function renew() point, slot = {x = 10, y = 20}, 3 - slot return 5 end
local function swap() point.x, point.y = point.y, renew() end
swap()
print(point.x, point.y)
slots[slot], point.x = 7, renew()
print(slots[1], slots[2], point.x)
slots[slot], slot = renew(), 1
print(slots[1], slots[2], slot)
