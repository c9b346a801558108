-- Takes a submarine to a depth and holds it there. The properties are Depth, in metres, and Gain.
---@channel input 1 number # Altimeter, in metres
---@channel input 2 turns noseup -0.25..0.25 # Forward tilt
---@channel output 1 number # Dive planes, positive to raise the nose

local STEEPEST = 20 -- degrees
local PITCH_PER_METRE = 3 -- degrees
local FULL_PLANES = 12 -- at so many degrees from the wanted pitch

---@param value number
---@param limit number
---@return number
local function within(value, limit)
  return math.max(-limit, math.min(value, limit))
end

local wanted, depth, pitch, trim = 0, 0, 0, 0

function onTick()
  local gain = property.getNumber("Gain")
  if gain == 0 then gain = 1 end
  wanted = property.getNumber("Depth")
  if wanted <= 0 then wanted = 30 end
  depth = -input.getNumber(1)
  pitch = input.getNumber(2) * 360

  -- The depth sets a pitch, and the pitch sets the planes. The trim learns what offsets the buoyancy.
  local tooDeep = depth - wanted
  if math.abs(tooDeep) < 3 then trim = within(trim + tooDeep * 0.005, 5) end
  local wantedPitch = within(gain * tooDeep * PITCH_PER_METRE + trim, STEEPEST)
  output.setNumber(1, within((wantedPitch - pitch) / FULL_PLANES, 1))
end

function onDraw()
  local width, height = screen.getWidth(), screen.getHeight()
  local surface, pixelsPerMetre = 10, (height - 20) / math.max(50, wanted)
  screen.setColor(5, 35, 75)
  screen.drawRectF(0, surface, width, height)
  screen.setColor(255, 190, 0)
  screen.drawLine(0, surface + wanted * pixelsPerMetre, width, surface + wanted * pixelsPerMetre)
  local x, y = width / 2, surface + depth * pixelsPerMetre
  local along, rise = math.cos(math.rad(pitch)), math.sin(math.rad(pitch))
  screen.setColor(255, 255, 255)
  for part = -10, 10, 2 do screen.drawCircleF(x + part * along, y - part * rise, 3) end
  screen.drawCircleF(x + 3 * along - 4 * rise, y - 3 * rise - 4 * along, 2)
  screen.drawText(1, 2, string.format("%.1f M", depth))
end
