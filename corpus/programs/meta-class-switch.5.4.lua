-- An object changes class, a parent gains a method, and defaults come from a function.
local Base = {wheels = 4}
Base.__index = Base
function Base:describe() return self:name() .. " on " .. self.wheels end
function Base:name() return "vehicle" end
local Boat = setmetatable({wheels = 0}, Base)
Boat.__index = Boat
function Boat:name() return "boat" end
local duck = setmetatable({}, Base)
print(duck:describe())
setmetatable(duck, Boat)
print(duck:describe(), duck.horn)
function Base:horn() return "honk " .. self.wheels end
duck.wheels = duck.wheels + 6
print(duck:horn(), Boat.wheels, getmetatable(duck) == Boat)
setmetatable(duck, nil)
print(duck.wheels, duck.name, (pcall(function() return duck:name() end)))
local lookups = 0
local squares = setmetatable({}, {__index = function(t, n) lookups = lookups + 1 t[n] = n * n return t[n] end})
print(squares[3], squares[3], squares[1.5], lookups, rawget(squares, 4))
local locked = setmetatable({}, {__metatable = "locked"})
print(getmetatable(locked), (pcall(setmetatable, locked, {})), getmetatable("").__index == string)
