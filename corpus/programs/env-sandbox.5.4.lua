-- _ENV is an ordinary variable: a local, a parameter or an upvalue that is assigned.
speed = 1
local print = print
local function read(_ENV) return speed, missing end
print(read({speed = 2}))
local box = setmetatable({}, {__index = _G})
do
  local _ENV = box
  speed = speed + 10
  function boost() speed = speed * 2 return math.floor(speed) end
end
print(speed, box.speed, boost, box.boost(), speed)
local function current() return speed end
local saved = _ENV
_ENV = {speed = "other"}
print(current())
_ENV = saved
print(current(), load("return speed + 1")(), load("speed = 5 return speed", "chunk", "t", {})(), speed)
