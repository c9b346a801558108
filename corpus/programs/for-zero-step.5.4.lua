-- A step of zero is an error however it is spelled.
local none = 0
print(pcall(function() for _ = 1, 10, 0 do end end))
print(pcall(function() for _ = 1, -10, none do end end))
print(pcall(function() for _ = 1.5, 10, 0 do end end))
print(pcall(function() for _ = 1, 2.5, 0 do end end))
print(pcall(function() for _ = 1, 10, 0.0 do end end))

local short, same = ("ab"):rep(3), ("abab"):rep(2):sub(1, 6)
print(("%p"):format(short) == ("%p"):format(same), ("%p"):format(short) == ("%p"):format("other"))
