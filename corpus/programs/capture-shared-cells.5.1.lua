-- Closures made together share variables; those from other calls or rounds do not.
local function account(balance)
  return function(n) balance = balance + n end, function() return balance end
end
local depositA, readA = account(1)
local depositB, readB = account(1)
depositA(5) depositA(0.5) depositB("2")
print(readA(), readB())
local getters, i = {}, 0
while i < 3 do
  i = i + 1
  local own
  print(own)
  own = i
  getters[i] = function() own = own * 2 return own, i end
end
repeat
  local done = i >= 5
  i = i + 1
  getters[#getters + 1] = function() return done, i end
until done
getters[1]()
for _, get in ipairs(getters) do print(get()) end
local state = "before"
pcall(function() state = "during" error("stop") end)
print(state)
