-- Objects that hold each other.
local Node = {}
Node.__index = Node
function Node.new(v) return setmetatable({v = v * 1, children = {}}, Node) end
function Node:attach(child) child.parent = self self.children[#self.children + 1] = child return child.v + self.v end
function Node:first() return self.children[1] end
function Node:up() return self.parent end
function Node:leaves() local n = 0 for _, c in ipairs(self.children) do if #c.children == 0 then n = n + 1 end end return n end
function Node:each(f) for i, c in ipairs(self.children) do f(c, i) end end
function Node:walk() local i = 0 return function() i = i + 1 return self.children[i] end end
return Node
