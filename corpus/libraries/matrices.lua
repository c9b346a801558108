-- A class whose objects are lists.
local M = {}
M.__index = M
function M.identity() return setmetatable({1, 0, 0, 1}, M) end
function M.new(a, b, c, d) return setmetatable({a * 1, b * 1, c * 1, d * 1}, M) end
function M.mul(out, a, b) out[1] = a[1] * b[1] + a[2] * b[3] out[2] = a[1] * b[2] + a[2] * b[4] out[3] = a[3] * b[1] + a[4] * b[3] out[4] = a[3] * b[2] + a[4] * b[4] return out end
function M.__mul(a, b) return M.mul(M.identity(), a, b) end
function M:det() return self[1] * self[4] - self[2] * self[3] end
function M:inverse() local d = self:det() if d == 0 then return nil end return M.new(self[4] / d, -self[2] / d, -self[3] / d, self[1] / d) end
function M.grid(r, c) local g = {} for i = 1, r % 4 do g[i] = {} for j = 1, c % 4 do g[i][j] = i * j end end return g end
function M.transpose(g) local t = {} for i, row in ipairs(g) do for j, x in ipairs(row) do t[j] = t[j] or {} t[j][i] = x * 1 end end return t end
return M
