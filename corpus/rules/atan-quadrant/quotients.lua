-- profile: love
local M = {}

function M.aim(gun, target)
  gun.angle = math.atan((target.y - gun.y) / (target.x - gun.x)) -- want: atan-quadrant warning "fixed: gun.angle = math.atan2(target.y - gun.y, target.x - gun.x)"
end

function M.heading(vx, vy)
  return math.deg(math.atan(vy / vx)) % 360 -- want: atan-quadrant warning
end

function M.nudged(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  local slope = dy / (dx + 0.0001)
  return math.atan(slope) -- want: atan-quadrant warning
end

function M.onlyAvoidsZero(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  if dx == 0 then return 0 end
  return math.atan(dy / dx) -- want: atan-quadrant warning "half a turn"
end

function M.fromCentre()
  local x, y = love.mouse.getPosition()
  love.graphics.rotate(math.atan((y - 300) / (x - 400))) -- want: atan-quadrant warning
end

function M.byNames(dx, dy)
  return math.atan(dy / dx) -- want: atan-quadrant hint
end

function M.pitch(dx, dy, dz)
  return math.atan(dy / math.sqrt(dx * dx + dz * dz))
end

function M.lens(y, distance, width, height)
  return 2 * math.atan(y / distance), math.atan(height / width)
end

function M.ahead(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  if dx <= 0 then return nil end
  return math.atan(dy / dx)
end

function M.ackermann(wheelbase, radius, track)
  return math.atan(wheelbase / (radius - track / 2))
end

local function safeAtan(x) return x ~= x and 0 or math.atan(x) end

function M.throughWrapper(a, b)
  return safeAtan((b.y - a.y) / (b.x - a.x)) -- want: atan-quadrant warning
end

function M.mirrored(sprite, target)
  local dx, dy = target.x - sprite.x, target.y - sprite.y
  sprite.flipped = dx < 0
  sprite.angle = math.atan(dy / dx)
end

return M
