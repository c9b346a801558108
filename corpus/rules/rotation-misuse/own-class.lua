local V = {}
V.__index = V

local function length(v) return math.max(math.sqrt(v.x ^ 2 + v.y ^ 2), 1e-9) end

function V:normalize()
  local n = length(self)
  self.x, self.y = self.x / n, self.y / n
  return self
end

function V:normalized()
  local n = length(self)
  return setmetatable({ x = self.x / n, y = self.y / n }, V)
end

return function(x, y)
  local v = setmetatable({ x = x, y = y }, V)
  v:normalized() -- want: rotation-misuse warning
  v:normalize()
  return v:normalize()
end
