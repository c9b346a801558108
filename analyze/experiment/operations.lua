-- What each `does=` of a profile computes, for an engine whose own Lua the profile does not hold.
-- Each function takes the facts of its declaration, and then its operands in their usual order.

---@class Facts
---@field turn number a full turn in the unit of the angle that it takes or gives
---@field flip number -1 if the y axis is flipped
---@field low number? the least result

---@class Vector
---@field x number
---@field y number
---@field z number
---@field w number?

local Vector = {}

---@type fun(x: number, y: number, z: number, w: number?): Vector
local function new(x, y, z, w)
  return setmetatable({ x = x, y = y, z = z, w = w }, Vector)
end

---@type fun(a: Vector|number, b: Vector|number, combine: fun(p: number, q: number): number): Vector
local function each(a, b, combine)
  if type(b) == "number" then
    return new(combine(a.x, b), combine(a.y, b), combine(a.z, b))
  elseif type(a) == "number" then
    return new(combine(a, b.x), combine(a, b.y), combine(a, b.z))
  end
  return new(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z))
end

---@type table<string, fun(facts: Facts, ...: any): any>
local does = {}

---@type table<string, fun(p: number, q: number): number>
local arithmetic = {
  add = function(p, q) return p + q end,
  sub = function(p, q) return p - q end,
  mul = function(p, q) return p * q end,
  div = function(p, q) return p / q end,
}
Vector.__add = function(a, b) return each(a, b, arithmetic.add) end
Vector.__sub = function(a, b) return each(a, b, arithmetic.sub) end
Vector.__mul = function(a, b) return each(a, b, arithmetic.mul) end
Vector.__div = function(a, b) return each(a, b, arithmetic.div) end
Vector.__unm = function(a) return each(a, -1, arithmetic.mul) end
for name, combine in pairs(arithmetic) do
  does[name] = function(_, a, b) return each(a, b, combine) end
end

local lowerCase = { X = "x", Y = "y", Z = "z", W = "w" }
Vector.__index = function(v, key) return rawget(v, lowerCase[key] or key) end

does.construct = function(_, x, y, z, w)
  return y and new(x, y, z or 0, w) or new(x.x, x.y, x.z)
end
does.copy = function(_, v) return new(v.x, v.y, v.z) end
does.apply = function(_, v, f) return new(f(v.x), f(v.y), f(v.z)) end
does.dot = function(_, a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
does.cross = function(_, a, b) return new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) end
does.length2 = function(facts, v) return does.dot(facts, v, v) end
does.length = function(facts, v) return math.sqrt(does.dot(facts, v, v)) end
does.distance = function(facts, a, b) return does.length(facts, does.sub(facts, a, b)) end
does.unsafenormalize = function(facts, v) return does.div(facts, v, does.length(facts, v)) end
does.normalize = function(facts, v)
  return does.length(facts, v) == 0 and v or does.unsafenormalize(facts, v)
end

for _, name in ipairs({ "sqrt", "abs", "floor", "ceil", "min", "max" }) do
  does[name] = function(_, ...) return math[name](...) end
end
does.sign = function(_, x) return x > 0 and 1 or x < 0 and -1 or 0 end
does.clamp = function(_, x, low, high) return math.min(math.max(x, low), high) end
does.mid = function(facts, a, b, c) return does.clamp(facts, a, math.min(b, c), math.max(b, c)) end
does.lerp = function(_, from, to, t) return from + (to - from) * t end
does.approach = function(facts, from, to, step)
  return from + does.clamp(facts, to - from, -math.abs(step), math.abs(step))
end

does.wrap = function(facts, angle) return (angle - facts.low) % facts.turn + facts.low end
does.difference = function(facts, a, b) return does.wrap(facts, a - b) end
does.sin = function(facts, angle) return facts.flip * math.sin(angle * 2 * math.pi / facts.turn) end
does.cos = function(facts, angle) return math.cos(angle * 2 * math.pi / facts.turn) end
does.atan2 = function(facts, y, x)
  local angle = math.atan2(facts.flip * y, x) * facts.turn / (2 * math.pi)
  return facts.low == 0 and angle % facts.turn or angle
end

return does
