-- A generic for calls any function with its state, stops only at nil, and closes its fourth value.
local function countdown(limit, at) if at > limit then return at - 1, at * at end end
for at, square in countdown, 1, 3 do print(at, square) at = 100 end
local answers, asked = {false, true}, 0
for answer, extra in function() asked = asked + 1 return answers[asked] end do print(answer, extra) end
local guard = setmetatable({}, {__close = function(_, err) print("closed", err) end})
for _ in countdown, 0, 5, guard do break end
local ordered = setmetatable({}, {__pairs = function() return countdown, 0, 2 end})
for key, value in pairs(ordered) do print(key, value) end
local stock, total = {a = 1, b = 2, c = 3, 4, 5}, 0
for key, n in pairs(stock) do total, stock[key] = total + n, nil end
print(total, next(stock))
for v in setmetatable({}, {__call = function(_, _, v) return not v and "called" or nil end}) do print(v) end
