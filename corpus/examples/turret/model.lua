-- A turret on a ship, and a helicopter that circles it. Its input is the controller's output.
-- It checks that the gun is on the target from the eighth second on, also as that passes astern.
-- gimbal: ignore-file unavailable-api -- a model has the whole standard library
---@channel input 1 number # Turret ring's speed
---@channel input 2 number # Gun's pivot

local TICK = 1 / 60 -- seconds
local FASTEST_RING = 0.25 -- turns a second
local MOTOR_LAG = 0.12 -- seconds
local RADAR_NOISE = 0.002 -- turns, from least to most
local TIME_ALLOWED = 8 * 60 -- ticks
local WIDEST_MISS = 2 -- degrees

math.randomseed(2)

local ring, ringSpeed, gun = 0, 0, 0 -- turns; the ring is clockwise from the bow, and not wrapped
local tick = 0

---@param value number
---@return number
local function limited(value)
  return math.max(-1, math.min(value, 1))
end

---@param angle turns
---@return turns
local function asMeasured(angle)
  return (angle + (math.random() - 0.5) * RADAR_NOISE + 0.5) % 1 - 0.5
end

function onTick()
  ringSpeed = ringSpeed + (limited(input.getNumber(1)) * FASTEST_RING - ringSpeed) * TICK / MOTOR_LAG
  ring = ring + ringSpeed * TICK
  gun = gun + (limited(input.getNumber(2)) / 4 - gun) * TICK / MOTOR_LAG

  local around = 1.2 + tick * TICK * 0.15
  local starboard, ahead, up = 350 * math.sin(around), 80 + 350 * math.cos(around), 90
  local level = math.sqrt(starboard ^ 2 + ahead ^ 2)
  local azimuth, elevation = math.atan(starboard, ahead) / (2 * math.pi), math.atan(up, level) / (2 * math.pi)

  output.setBool(1, true)
  output.setNumber(1, math.sqrt(level ^ 2 + up ^ 2))
  output.setNumber(2, asMeasured(azimuth))
  output.setNumber(3, asMeasured(elevation))
  output.setNumber(5, ring)

  tick = tick + 1
  local miss = 360 * math.max(math.abs((azimuth - ring + 0.5) % 1 - 0.5), math.abs(elevation - gun))
  assert(tick < TIME_ALLOWED or miss < WIDEST_MISS, ("the gun is %.1f degrees off its target"):format(miss))
  if tick == TIME_ALLOWED then print(("on target, within %.1f degrees"):format(miss)) end
end
