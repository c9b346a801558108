-- A class stays a Go type although dynamic code sees its objects.
local Probe = {}
Probe.__index = Probe
Probe.made = 0

local seen, marks = { "nothing yet", 0 }, {}
local nudge = load("local probe, by = ... probe.depth = probe.depth + by probe.note = 'nudged' return probe")

function Probe.new(depth, name)
  Probe.made = Probe.made + 1
  return setmetatable({ depth = depth * 1, name = name .. "" }, Probe)
end

function Probe:doubled() return self.depth * 2 end
function Probe:remember() seen[1] = self end
function Probe:isRemembered() return seen[1] == self end
function Probe:nudge(by) return nudge(self, by * 1) == self end
function Probe:surface() select(2, pcall(function(probe) return probe end, self)).depth = 0 end
function Probe:mark(key) marks[key], marks[self] = 1, 2 end
function Probe:label() return self.name .. " at " .. self.depth end

function Probe:viaDynamic()
  local ok, result = pcall(self.doubled, self)
  return ok and tonumber(result)
end

function Probe:deeper(other)
  local found = other.depth > self.depth and other
  if found then return found.depth end
  return self.depth
end

function Probe:countFields()
  return tonumber(load("local n = 0 for _ in pairs(...) do n = n + 1 end return n")(self))
end

function Probe.adopt(text)
  return setmetatable(load("return {depth = 3}")(), Probe):doubled() .. text
end

return Probe
