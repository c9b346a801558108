-- Results that are one table, or a table that the module still uses.
local M, origin = {}, {x = 0.0, y = 0.0}
function M.origin() return origin end
function M.is_origin(v) return v == origin, v.x + v.y end
function M.twins(x) local v = {x = x * 1, y = 0.0} return v, v end
function M.segment(x) local v = {x = x * 1, y = 0.0} return {from = v, to = v} end
function M.shift(s, d) s.from.x = s.from.x + d s.to.x = s.to.x + d end
function M.nearer(a, b) if a.x * a.x < b.x * b.x then return a end return b end
function M.bump(v) v.x = v.x + 1 end
function M.rows(n) local row = {n * 1, 0.0} return {row, row} end
return M
