-- An object that starts empty still finds the state of the module that made it.
local Pump = {}
Pump.__index = Pump

local pumped = 0.0

function Pump.new(rate)
  local self = setmetatable({}, Pump)
  self.rate = rate * 1.0
  return self
end

function Pump:run(seconds)
  pumped = pumped + self.rate * seconds
  return pumped
end

return Pump
