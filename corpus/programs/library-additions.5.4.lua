-- Functions and values that a script adds to the standard libraries.
print(math.round, pcall(function() return math.round(1.5) end))
function math.round(x) return math.floor(x + 0.5) end
function table.total(list)
  local sum = 0
  for _, item in pairs(list) do sum = sum + item end
  return sum
end
function string.initial(s) return s:sub(1, 1) end
math.limit = 3

print(math.round(2.5), table.total({ 1, 2, 3 }), table.total({ [0] = 0.5, 2 }), ("lua"):initial())
for _, v in ipairs({ "dynamic", 7 }) do
  if type(v) == "string" then print(v:initial()) end
end
math.limit = math.limit + 0.5
print(math.limit)
function math.round(x) return -x end
print(math.round(2.5))
table.total = nil
print(table.total)

local a, b, c = ("gimbal"):byte(5, 9)
print(a, b, c)
for _, n in ipairs({ 7, -7, 1 << 32, (1 << 32) - 1, math.mininteger }) do
  for _, by in ipairs({ 3, -1, 1 << 33 }) do print(n % by, n // by) end
end
