-- A list that may be empty has no key for certain, not even 0.
local M = {}

function M.before_first(list)
  local sum = 0.0
  for i = 1, #list do sum = sum + list[i] end
  return list[0] or sum + 0.5
end

return M
