local speed = 0
if speed != 0 then -- want: syntax "write ~= for !="
  print(speed)
end
local point = {x = 1 y = 2} -- want: syntax
local function half(n)
  return n / -- the operand is missing
end -- want: syntax "expected a value"
print(point, half(4))
speed += 1 -- want: syntax "a = a + b"
