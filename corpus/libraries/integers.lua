-- These are exact only on integers.
local M = {}

function M.next_seed(seed) return (seed * 1103515245 + 12345) % 2147483648 end
function M.label(i) return "wp" .. (i + 1) end

return M
