-- Functions that tail call one another use no stack, and other recursion ends in an error.
local isOdd
local function isEven(n)
  if n == 0 then return true, "even" end
  return isOdd(n - 1)
end
function isOdd(n)
  if n == 0 then return false, "odd" end
  return isEven(n - 1)
end
print(isEven(3000001))

local visits = 0
function north(steps, position)
  visits = visits + 1
  if steps > 0 then return south(steps - 1, { x = position.x + 1 }) end
  print("north", position.x)
end
function south(steps, position)
  for _ = 1, 2 do
    if steps % 2 == 0 then return north(steps - 1, position) end
  end
  return north(steps - 2, position)
end
north(2000000, { x = 0 })
print(visits)

local function run(limit)
  local function count(n, sum)
    if n > limit then return sum end
    return count(n + 1, sum + n)
  end
  local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end
  return count(1, 0), fib(10)
end
for i = 1, 2 do print(run(i * 500000)) end

local function endless(n) return 1 + endless(n + 1) end
local function reporting(n)
  if n < 0 then print(n) end
  return 1 + reporting(n + 1)
end
for _ = 1, 3 do
  print((select(2, pcall(function() return endless(0) + 1 end)):match("stack overflow")))
  print((select(2, pcall(function() return reporting(0) + 1 end)):match("stack overflow")))
end

-- Each call of a function has its own closures and variables, even if it is called only twice.
local function counter()
  local n = 0
  return function() n = n + 1; return n end
end
local first, second = counter(), counter()
print(first(), first(), second(), first == second)
