-- Functions as arguments and as results.
local M, depth = {}, 0
function M.integrate(f, a, b) local s = 0.0 for i = 0, 2 do s = s + f(a + (b - a) * i / 2) end return s end
function M.map(list, f) local out = {} for i, v in ipairs(list) do out[i] = f(v * 1) end return out end
function M.filter(list, keep) local out = {} for _, p in ipairs(list) do if keep(p) and p.x > -9 then out[#out + 1] = p end end return out end
function M.compose(f, g) return function(x) return f(g(x * 1) + 0) + 0 end end
function M.try(f) local ok, x = pcall(f, depth) depth = depth + 1 return ok, x end
function M.curry(a) return function(b) return function(c) return a * b + c end end end
function M.gen(n) return coroutine.wrap(function() for i = 1, 3 do coroutine.yield(n * i) end end) end
function M.box(v) return function() return v * 1 end, function(x) v = x * 1 end end
local function bounds(x) return x - 1, x + 1 end
function M.within(x, f) return f(bounds(x)) end

return M
