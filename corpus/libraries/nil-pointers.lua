-- A host may pass nil for any pointer, and the script may ask about it anywhere.
local Node = {}
Node.__index = Node
Node.__eq = function(a, b) return a.weight == b.weight end

local function same(node) return node end

function Node.new(weight) return setmetatable({ weight = weight * 1 }, Node) end
function Node:grow(by) self.weight = self.weight + by end
function Node:child(weight)
  local child = Node.new(weight)
  child.parent = self
  return child
end

function Node:either(flag, other) return flag and other or self end
function Node:through(other) return (same(other) or self).weight end
function Node:matches(other) return self == other end
function Node:heavier(other)
  local held = { node = other }
  return held.node ~= nil and other.weight > self.weight
end

function Node:apply(scale)
  if self.weight > 1 then self.weight = scale(self.weight) * 1 end
  return scale
end

return Node
