-- Results that are nil, false, of several shapes, or of a number that varies.
local M = {}
function M.find(list, x) for i, v in ipairs(list) do if v * 1 == x * 1 then return i, v end end end
function M.root(x) if x < 0 then return nil, "negative" end return math.sqrt(x) end
function M.hit(x) if x > 1 then return {x = x, y = x * 2}, x / 2 end return false end
function M.maybe(x) if x > 0 then return {a = x} end return {a = x, b = x * 2} end
function M.either(x) if x > 0 then return {a = x} end return {x * 2} end
function M.both(x) return {x + 1, x + 2, n = 2} end
function M.low(x) return {[0] = x + 1, x * 2} end
function M.sum(...) local s = 0 for _, x in ipairs({...}) do s = s + x end return s, select("#", ...) end
function M.flag(x, on) if on == nil then return x * 2 elseif on then return x * 3 end return x * 4 end
function M.default(x, k) k = k or 2 return x * k end
return M
