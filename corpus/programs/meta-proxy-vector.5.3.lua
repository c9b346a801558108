-- A table with x, y and z is not always a plain vector: reads can count, compute and forward.
local function dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
local reads = {}
local spy = setmetatable({y = 2.0}, {__index = function(_, key) reads[#reads + 1] = key return #reads end})
local plain = {x = 1.0, y = 1.0, z = 1.0}
print(dot(plain, plain), dot(spy, plain), dot(spy, spy), table.concat(reads))
local store = {x = 0.5}
local view = setmetatable({}, {__index = store, __newindex = store})
view.y, view.z = 1.5, 2.5
print(dot(view, plain), rawget(view, "y"), store.z, next(view))
local callable = setmetatable({}, {__call = function(self, x, y) return {x = x, y = y, z = 0}, self end})
print(dot(callable(1, 2), plain), select(2, callable()) == callable)
print(tostring(setmetatable({}, {__tostring = function() return "shown" end})), #setmetatable({1}, {__len = function() return 2.5 end}))
