local M = {}

function M.ease(current, goal, dt)
  return current + (goal - current) * 0.1 -- want: frame-rate hint "takes dt"
end

function M.follow(camera, goal, delta)
  camera.x = camera.x + (goal.x - camera.x) * 0.1 -- want: frame-rate warning "0.1 * delta"
  camera.y = camera.y + (goal.y - camera.y) * 5 * delta
end

function M.chase(hunter, prey, dt)
  local dx, dy = prey.x - hunter.x, prey.y - hunter.y
  local gap = math.sqrt(dx * dx + dy * dy)
  if gap > 1 then
    hunter.x = hunter.x + dx / gap * hunter.speed -- want: frame-rate hint
  end
  if gap < prey.radius then
    hunter.y = hunter.y - dy * (prey.radius - gap)
  end
end

function M.fixedUpdate(body, dt)
  body.v = body.v * 0.99
end

function M.raise(grid, delta)
  grid.height = grid.height + delta
end

return M
