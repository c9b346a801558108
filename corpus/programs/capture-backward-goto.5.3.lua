-- A backward goto makes new locals, and gotos leave nested loops and jump over declarations.
local made, n = {}, 0
::again::
local own = n * 10
made[#made + 1] = function() own = own + 1 return own end
n = n + 1
if n < 3 then goto again end
print(made[1](), made[1](), made[2](), made[3](), own)
for x = 1, 3 do
  for y = 1, 3 do
    if y == 2 then goto nextX end
    if x == 3 then goto out end
    local product = x * y
    print(x, y, product)
  end
  ::nextX::
end
::out::
do
  goto skip
  local unused = 1
  ::skip::
end
local k = 0
repeat
  k = k + 1
  if k == 2 then goto continue end
  io.write(k, " ")
  ::continue::
until k >= 3
print()
