local vec, compass, dial = {}, {}, {}

local function new(x, y) return { x = x or 0, y = y or 0 } end

function vec.fromPolar(angle, radius)
  return new(math.cos(angle) * radius, math.sin(angle) * radius)
end

function vec.toPolar(v)
  return math.atan(v.x, v.y), math.sqrt(v.x * v.x + v.y * v.y) -- want: atan2-order warning
end

function vec.bearing(v)
  return math.atan(v.x, v.y) -- want: atan2-order hint
end

function vec.angle(v)
  return math.atan(v.y, v.x)
end

function compass.fromAngle(angle) return math.sin(angle), math.cos(angle) end
function compass.toAngle(x, y) return math.atan(x, y) end

local function point(angle) dial.needle:turn(angle) end

function dial.follow(ship, buoy)
  point(math.atan(ship.y, ship.x))
  point(math.atan(ship.vy, ship.vx) + 1)
  point(math.atan(buoy.x, buoy.y)) -- want: atan2-order warning
end

return { vec, compass, dial }
