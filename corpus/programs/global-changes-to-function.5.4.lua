-- A variable that holds values of several types keeps each function that is stored in it.
local function double(x) return x * 2 end

Shape = {sides = 3}
function Shape(n) return n + 1 end
print(type(Shape), pcall(function() return Shape.sides ~= nil end) and "indexed" or "refused")

handler = false
print(handler)
handler = double
print(handler(4))
handler = math.floor
print(handler(4.5))
handler = string
print(handler.rep("ab", 2))

local shared = 0
local function use() return type(shared) == "function" and shared(5) or shared end
print(use())
shared = double
print(use())
first, second = "none", "none"
first, second = double, math.abs
print(first(-1), second(-1))

for i = 1, 3 do
  local step = "idle"
  if i == 2 then step = double elseif i == 3 then step = math.sqrt end
  print(type(step) == "function" and step(16) or step)
end

local function pick(choice, i)
  if i > 1 then choice = double end
  return type(choice)
end
print(pick(1, 1), pick(1, 2), pick(math.abs, 1))
local holder = {action = 1}
holder.action = double
print(holder.action(3))
