-- Unused variables, dead code and shadowing, which Go forbids or reads differently.
local unused, alsoUnused = 1, {}
local x = 1
local x, y = x + 1, x
local function f(x)
  local x = x * 2
  do local x = x + 1 y = x end
  local writtenOnly
  writtenOnly = x
  x = x
  do return x end
  print("unreachable")
end
for x = x, x + 1 do local x = x * 10 io.write(x, " ") end
local print = function(...) print("wrapped", ...) end
if false then print(undefined.field) end
while true do break end
::never::
print(f(x), x, y, x == x, x ~= 1 or x ~= 2, (function() end)())
