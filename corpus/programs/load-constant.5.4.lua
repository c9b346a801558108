-- Constant text shares the program's globals, and a global that nothing sets is nil.
total, step = tonumber(arg and arg[1]) or 1, 2
local add = assert(load("local n = ... total = total + n * step; made = {n} return total"))
print(add(3), total, made[1])
step = 0.5
print(add(1), total, select(2, load("return +")))

shown = "set"
print(rawget(_G, "shown"), rawget(_G, "missing"), neverSet)
print(pcall(function() return neverSet.field end))
print(pcall(function() return neverSet(total) + 1 end))
