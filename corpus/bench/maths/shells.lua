-- Shells fly through a gusty wind. Forces, paths and filters are closures that give several results.
local DT = 0.02

local function gravity(g)
  return function()
    return 0, -g, 0
  end
end

local function breeze(strength, period)
  return function(t, y)
    local gust = strength * (1 + y / 400)
    return gust * math.cos(t / period), gust * math.sin(t / period)
  end
end

local function drag(k, wind)
  return function(t, y, vx, vy, vz)
    local wx, wz = wind(t, y)
    local rx, rz = vx - wx, vz - wz
    local pull = -k * math.sqrt(rx * rx + vy * vy + rz * rz) / (1 + y / 8000)
    return rx * pull, vy * pull, rz * pull
  end
end

local function both(f, g)
  return function(t, y, vx, vy, vz)
    local ax, ay, az = f(t, y, vx, vy, vz)
    local bx, by, bz = g(t, y, vx, vy, vz)
    return ax + bx, ay + by, az + bz
  end
end

local function launch(force, speed, yaw, pitch)
  local t, x, y, z = 0, 0, 2, 0
  local flat = speed * math.cos(pitch)
  local vx, vy, vz = flat * math.sin(yaw), speed * math.sin(pitch), flat * math.cos(yaw)
  return function()
    local ax, ay, az = force(t, y, vx, vy, vz)
    local h = DT / 2
    ax, ay, az = force(t + h, y + vy * h, vx + ax * h, vy + ay * h, vz + az * h)
    x, y, z = x + (vx + ax * h) * DT, y + (vy + ay * h) * DT, z + (vz + az * h) * DT
    vx, vy, vz = vx + ax * DT, vy + ay * DT, vz + az * DT
    t = t + DT
    return x, y, z, t
  end
end

local function statistics()
  local count, mean, squares = 0, 0, 0
  local function add(value)
    count = count + 1
    local delta = value - mean
    mean = mean + delta / count
    squares = squares + delta * (value - mean)
  end
  local function result()
    return mean, math.sqrt(squares / count)
  end
  return add, result
end

local addRange, ranges = statistics()
local addTime, times = statistics()
local highest = 0
for shot = 1, tonumber(arg and arg[1]) or 1200 do
  local force = both(gravity(9.81), drag(0.0004 + shot % 7 * 0.0001, breeze(shot % 11, 3 + shot % 5)))
  local advance = launch(force, 120 + shot % 13 * 5, shot * 0.37, 0.3 + shot % 17 * 0.04)
  local x, y, z, t = advance()
  while y > 0 do
    highest = math.max(highest, y)
    x, y, z, t = advance()
  end
  addRange(math.sqrt(x * x + z * z))
  addTime(t)
end

print(string.format("range %.6e spread %.6e", ranges()))
print(string.format("time %.6e spread %.6e", times()))
print(string.format("highest %.6e", highest))
