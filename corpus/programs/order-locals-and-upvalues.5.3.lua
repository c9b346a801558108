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
