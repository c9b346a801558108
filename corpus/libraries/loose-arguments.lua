-- Numbers come as a list or one by one, and a result may be false for want of one.
local M = {}
M.curves = { flat = function(t) return t * 0 end, square = function(t) return t * t end }

local function gather(...)
  if type(...) == "table" then return ... end
  return { ... }
end

function M.total(...)
  local sum, items = 0, gather(...)
  for i = 1, #items do sum = sum + items[i] end
  return sum
end

function M.slope(x1, y1, x2, y2)
  if x1 == x2 then return false end
  return (y2 - y1) / (x2 - x1)
end

function M.doubled(list)
  local doubled = {}
  for i = 1, #list do doubled[i] = list[i] * 2 end
  return table.unpack(doubled)
end

function M.ease(name, t) return (M.curves[name .. ""] or M.curves.flat)(t * 1) + 1 end

function M.either(flag, x)
  if flag then return { kind = "pair", items = { x * 1, x * 2 } } end
  return { kind = "triple", items = { x * 1, x * 2, x * 3 } }
end

return setmetatable(M, { __name = "loose" })
