-- A local function calls whatever its variable holds now, itself included.
local calls = 0
local function fib(n)
  calls = calls + 1
  return n < 2 and n or fib(n - 1) + fib(n - 2)
end
print(fib(10), calls)
local slow, memo = fib, {}
fib = function(n)
  memo[n] = memo[n] or slow(n)
  return memo[n]
end
calls = 0
print(slow(10), calls)
local function pick() return "first" end
local function early() return pick() end
local function pick() return "second" end
print(early(), pick())
local function swap() early = function() return "new" end return 1 end
print(early(swap()), early())
