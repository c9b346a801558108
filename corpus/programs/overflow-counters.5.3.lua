-- Integer arithmetic wraps, in constants as at run time, and division by zero is an error only for integers.
local function factorial(n)
  local product = 1
  for i = 2, n do product = product * i end
  return product
end
print(factorial(20), factorial(21), factorial(66), factorial(21) + 0.0)
print(math.maxinteger + 1, math.mininteger - 1, math.maxinteger * 2, 9223372036854775807 + 1, 9223372036854775808)
print(0xffffffffffffffff, 0x1ffffffffffffffff, -9223372036854775808, 1 << 63, ~0, 5 >> -1)
local function divide(a, b) return a // b end
local function remainder(a, b) return a % b end
print(pcall(divide, 1, 0))
print(pcall(remainder, 1, 0))
print(divide(1, 0.0), divide(-1.0, 0), remainder(5, math.huge), remainder(-5, math.huge), remainder(5.5, -math.huge))
