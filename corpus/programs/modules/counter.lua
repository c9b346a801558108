loads = (loads or 0) + 1
local total = 0
local counter = {}
function counter.add(n)
  total = total + n
  return total
end
return counter
