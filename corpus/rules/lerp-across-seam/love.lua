-- profile: love
local M = {}

local function lerp(a, b, t) return a * (1 - t) + b * t end

function M.helper(self, x, y, dt)
  self.r = lerp(self.r, math.atan2(y, x), 5 * dt) -- want: lerp-across-seam warning
end

function M.filter(self, x, y)
  self.a = self.a * 0.9 + math.atan2(y, x) * 0.1 -- want: lerp-across-seam warning
end

function M.between(ax, ay, bx, by)
  return (math.atan2(ay, ax) + math.atan2(by, bx)) / 2 -- want: lerp-across-seam warning
end

function M.step(self, x, y, dt)
  local goal = math.atan2(y, x)
  if self.facing < goal then -- want: lerp-across-seam warning
    self.facing = self.facing + 3 * dt
  elseif self.facing > goal then
    self.facing = self.facing - 3 * dt
  end
end

function M.flock(boids)
  local total = 0
  for _, boid in ipairs(boids) do
    total = total + math.atan2(boid.vy, boid.vx)
  end
  return total / #boids -- want: lerp-across-seam warning
end

return M
