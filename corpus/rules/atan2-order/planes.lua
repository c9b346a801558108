-- dialect: 5.4
local function bearing(y, x)
  if x > 0 then return math.atan(y / x) end
  if x == 0 then return y < 0 and -math.pi / 2 or math.pi / 2 end
  return math.atan(y / x) + math.pi
end

local function chase(hunter, prey)
  local angle = bearing(prey.x - hunter.x, prey.y - hunter.y) -- want: atan2-order warning
  hunter.x = hunter.x + math.cos(angle)
  hunter.y = hunter.y + math.sin(angle)
end

local function between(a, b)
  return math.atan(a[2], a[1]) - math.atan(b[1], b[2]) -- want: atan2-order warning
end

local function look(v)
  local pitch = math.atan(math.sqrt(v.x ^ 2 + v.z ^ 2), v.y) -- want: atan2-order warning "horizon"
  return pitch
end

local function fromZenith(v)
  local pitch = math.atan(math.sqrt(v.x ^ 2 + v.z ^ 2), v.y)
  return math.pi / 2 - pitch
end

local function turn(a, b)
  return math.atan(a.x * b.x + a.y * b.y, a.x * b.y - a.y * b.x) -- want: atan2-order warning "dot product"
end

return { chase, between, look, fromZenith, turn }
