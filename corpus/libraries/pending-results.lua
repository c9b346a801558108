-- Formatting a number between a call and the use of its results leaves those alone.
local M = {}

local function same(...) return ... end

function M.labelled(x)
  return ("%.2f %d %d %d %d"):format(x / 8, 1, 2, 3, 4), (select(3, pcall(same, x, x * 2)))
end

return M
