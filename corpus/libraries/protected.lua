-- A protected metatable hides from getmetatable, and __pairs is honoured, though the class is a Go type.
local Range = { __metatable = "locked", __name = "range" }
Range.__index = Range
Range.__eq = function(a, b) return a.low == b.low and a.high == b.high end
Range.__pairs = function(range)
  return function(_, key) if not key then return "width", range.high - range.low end end
end

local seen = {}

function Range.new(low, high) return setmetatable({ low = low * 1, high = high * 1 }, Range) end
function Range:kind() return getmetatable(self) == "locked" end
function Range:firstKey() for key in pairs(self) do return tostring(key) end end

function Range.cell(x)
  local cell = math.floor(x + 0.5)
  seen[x + 0] = cell
  return cell
end

return Range
