-- Keeps a turret on the first target of a radar that is fixed to the hull. The property is Gain.
-- On/off in: 1 a target is found; 2 the safety is on. On/off out: 1 fire.
---@channel input 1 number # Distance, in metres
---@channel input 2 turns clockwise -0.5..0.5 # Target's azimuth
---@channel input 3 turns noseup -0.25..0.25 # Target's elevation
---@channel input 5 turns clockwise # Turret ring's rotation
---@channel output 1 number # Turret ring's speed
---@channel output 2 number # Gun's pivot

local ON_TARGET = 0.004 -- turns

-- The ring counts on past a whole turn, and the radar starts again astern.
---@param angle turns
---@return turns
local function shortest(angle)
  return (angle + 0.5) % 1 - 0.5
end

local distance, azimuth, elevation, ring, drift, firing = 0, 0, 0, 0, 0, false

function onTick()
  local gain = property.getNumber("Gain")
  if gain == 0 then gain = 1 end
  local found = input.getBool(1)
  ring = input.getNumber(5)
  if found then
    distance, azimuth = input.getNumber(1), input.getNumber(2)
    elevation = elevation + (input.getNumber(3) - elevation) * 0.1
  end

  -- A moving target stays ahead of a proportional term. The drift learns its rate, once the turret is near.
  local miss = shortest(azimuth - ring)
  if math.abs(miss) < 0.05 then drift = drift + miss * gain * 0.3 end
  output.setNumber(1, math.max(-1, math.min(miss * gain * 12 + drift, 1)))
  output.setNumber(2, elevation * 4) -- a robotic pivot's -1..1 spans a quarter turn each way
  firing = found and math.abs(miss) < ON_TARGET and not input.getBool(2)
  output.setBool(1, firing)
end

-- A point on the screen, with the bow up.
---@param direction turns
---@param pixels number # from the middle
---@return number, number
local function towards(direction, pixels)
  local angle = direction * 2 * math.pi
  return screen.getWidth() / 2 + pixels * math.sin(angle), screen.getHeight() / 2 - pixels * math.cos(angle)
end

function onDraw()
  local x, y = towards(0, 0)
  local radius = math.min(x, y) - 2
  screen.setColor(0, 90, 30)
  screen.drawCircle(x, y, radius)
  screen.drawCircle(x, y, radius / 2)
  screen.setColor(firing and 255 or 0, firing and 80 or 255, 60)
  screen.drawLine(x, y, towards(ring, radius))
  local targetX, targetY = towards(azimuth, radius * distance / 600)
  screen.setColor(255, 255, 255)
  screen.drawCircleF(targetX, targetY, 2)
end
