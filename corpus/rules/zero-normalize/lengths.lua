-- profile: love
local M = {}

local function size(v) return (v.x ^ 2 + v.y ^ 2) ^ 0.5 end

function M.unit(v)
  local inverse = 1 / size(v) -- want: zero-normalize hint "v.x = 0 and v.y = 0"
  return { x = v.x * inverse, y = v.y * inverse }
end

function M.chase(hunter, prey, step)
  local dx, dy = prey.x - hunter.x, prey.y - hunter.y
  local gap = math.sqrt(dx * dx + dy * dy)
  if gap < 200 then
    return step * dx / gap, step * dy / gap -- want: zero-normalize hint
  end
end

function M.guarded(x, y)
  local gap = math.sqrt(x * x + y * y)
  return gap > 0 and x / gap or 0, y / math.max(gap, 1e-9)
end

function M.limited(x, y, most)
  local speed = math.sqrt(x * x + y * y)
  if speed > most then return x / speed * most, y / speed * most end
  return x, y
end

function M.squareFirst(x, y)
  local square = x * x + y * y
  if square == 0 then return 0, 0 end
  return x / math.sqrt(square), y / math.sqrt(square)
end

function M.neverZero(x, y)
  return x / math.sqrt(x * x + y * y + 1)
end

function M.anotherNumber(x, y, time)
  return time / math.sqrt(x * x + y * y)
end

return M
