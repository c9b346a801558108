-- A subclass with no methods of its own looks like an object until something is made from it.
local Unit = {}
function Unit:new(hp)
  self.__index = self
  return setmetatable({ hp = hp * 1 }, self)
end
function Unit:health() return self.hp end

local Tank = setmetatable({ rank = 1 }, { __index = Unit })

return { Unit = Unit, tankHealth = function(hp) return Tank:new(hp):health() end }
