-- vec.lua
local Vec = {}
Vec.__index = Vec

function Vec.new(x, y) return setmetatable({x = x or 0, y = y or 0}, Vec) end
function Vec.__add(a, b) return Vec.new(a.x + b.x, a.y + b.y) end
function Vec:dot(other) return self.x * other.x + self.y * other.y end

return Vec
