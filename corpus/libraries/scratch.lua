-- Results that are shared: a scratch table, a constant and a cache.
local M, tmp, ZERO = {}, {x = 0.0, y = 0.0}, {x = 0.0, y = 0.0}
function M.scaled(v, k) tmp.x, tmp.y = v.x * k, v.y * k return tmp end
function M.dot(a, b) return a.x * b.x + a.y * b.y end
function M.unit(v) local l = math.sqrt(M.dot(v, v)) if l == 0 then return ZERO end return {x = v.x / l, y = v.y / l} end
function M.grow(v) v.x = v.x + 1 end
function M.size() return M.dot(ZERO, ZERO) end
local cache = {}
function M.corner(i) cache[i & 3] = cache[i & 3] or {x = i * 1.0, y = 0.0} return cache[i & 3] end
return M
