-- Go's keywords, built-in names and package names are ordinary names in Lua.
local func, var, range, map, chan, go, select, type = 1, 2, 3, 4, 5, 6, 7, 8
local int64, float64, bool, len, append, new, make, panic, any, iota = 9, 10.5, true, 11, 12, 13, 14, 15, 16, 17
function init(default, case) return default - case end
function main(struct, interface) return {struct = struct, interface = interface, func = func} end
function NewScript(s, err) return s .. err end
function Script(rt, fmt) return rt * fmt end
function Close(defer) return #defer + len end
function _(_, _) return _ end
function __(package, import, const) return package + import * const end
local list = {}
for switch = 1, range do list[#list + 1] = switch / float64 > 0 and append end
for fallthrough, continue in ipairs(list) do map = map + fallthrough + continue end
print(func + var + chan + go + select + type, int64 / 2, bool, new + make + panic + any + iota, map)
print(init(5, 3), main(1, 2).interface, NewScript("a", "b"), Script(2, 3), Close(list), _(1, 2), __(1, 2, 3))
goto range
::range::
