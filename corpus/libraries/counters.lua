-- Fields that start as integers, which text and the sign of zero show.
local M = {}
function M.new() return {hits = 0, total = 0, name = "c"} end
function M.add(c, x) c.hits = c.hits + 1 c.total = c.total + x return c.hits end
function M.text(c) return c.name .. ":" .. c.hits .. ":" .. c.total end
function M.neg(c) return -c.total, 1 / -c.total end
function M.cell(x, size) return math.floor(x / size) end
function M.key(x, y) return math.floor(x) .. "," .. math.floor(y) end
function M.hash(s) local h = 5381 for i = 1, #s do h = h * 33 ~ s:byte(i) end return h end
function M.big(n) return (n << 40) * 1000003 + 1 end
function M.pick(list, i) return list[i % #list + 1] * 1 end
return M
