-- Methods and library functions are replaced after calls to them have already run.
local Pump = {}
Pump.__index = Pump
function Pump:flow() return self.rate * 2 end
local a, b = setmetatable({rate = 1}, Pump), setmetatable({rate = 5}, Pump)
for round = 1, 5 do
  if round == 2 then a.flow = function() return "own" end end
  if round == 3 then local old = Pump.flow function Pump:flow() return old(self) + 0.5 end end
  if round == 4 then a.flow = nil end
  if round == 5 then Pump.__index = {flow = function() return "spare" end} end
  print(a:flow(), b:flow())
end
function string.shout(s) return s:upper() .. "!" end
local plain = print
print = function(...) plain(">", ...) end
string.upper = string.reverse
print(("halt"):shout())
