-- profile: love
local M = {}

function M.draw(art, from, to)
  love.graphics.draw(art, from.x, from.y, math.atan2(to.x - from.x, to.y - from.y)) -- want: atan2-order warning
end

function M.fire(x, y, mx, my)
  local angle = math.atan2(mx - x, my - y) -- want: atan2-order warning "fixed: local angle = math.atan2(my - y, mx - x)"
  return { vx = math.cos(angle) * 300, vy = math.sin(angle) * 300 }
end

function M.consistent(x, y, mx, my)
  local angle = math.atan2(mx - x, my - y)
  return { vx = math.sin(angle) * 300, vy = math.cos(angle) * 300 }
end

function M.sideways(x, y, mx, my)
  local angle = math.atan2(my - y, mx - x)
  return x + math.sin(angle) * 8, y - math.cos(angle) * 8
end

function M.negated(art, from, to)
  love.graphics.draw(art, from.x, from.y, -math.atan2(to.x - from.x, to.y - from.y))
end

return M
