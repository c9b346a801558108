-- An artificial horizon, from three tilt sensors and a compass.
-- In:  1 the forward tilt; 2 the left tilt; 3 the upward tilt; 4 the compass.
-- Out: 1 the pitch and 2 the roll in degrees, positive with the nose and the left wing up.

local TAU = 2 * math.pi
local pitch, roll, heading = 0.0, 0.0, 0.0

function onTick()
  pitch = input.getNumber(1) * TAU
  -- The sines are the heights of the left and upward axes, so this holds upside down too.
  roll = math.atan(math.sin(input.getNumber(2) * TAU), math.sin(input.getNumber(3) * TAU))
  heading = -input.getNumber(4) * 360 % 360
  output.setNumber(1, math.deg(pitch))
  output.setNumber(2, math.deg(roll))
end

-- The pixel that is some way along the line of an elevation in degrees.
-- The world turns against the roll, and the screen's Y points down.
local function project(along, elevation)
  local width, height = screen.getWidth(), screen.getHeight()
  local below = (math.deg(pitch) - elevation) * height / 70
  local sin, cos = math.sin(roll), math.cos(roll)
  return width / 2 + along * cos + below * sin, height / 2 - along * sin + below * cos
end

local function rung(halfLength, elevation)
  local x1, y1 = project(-halfLength, elevation)
  local x2, y2 = project(halfLength, elevation)
  screen.drawLine(x1, y1, x2, y2)
end

local function drawWorld(reach)
  screen.setColor(40, 110, 200)
  screen.drawClear()
  local x1, y1 = project(-reach, 0)
  local x2, y2 = project(reach, 0)
  screen.setColor(120, 72, 32)
  screen.drawTriangleF(x1, y1, x2, y2, project(0, -400))
  screen.setColor(255, 255, 255)
  rung(reach, 0)
  for elevation = -80, 80, 10 do
    rung(reach / (elevation % 20 == 0 and 24 or 48), elevation)
  end
end

function onDraw()
  local width, height = screen.getWidth(), screen.getHeight()
  local x, y = width / 2, height / 2
  drawWorld(4 * math.max(width, height))

  screen.setColor(255, 210, 0)
  screen.drawRectF(x - width / 3, y - 1, width / 5, 2)
  screen.drawRectF(x + width / 3 - width / 5, y - 1, width / 5, 2)
  screen.drawRectF(x - 1, y - 1, 2, 2)

  screen.setColor(0, 0, 0)
  screen.drawRectF(x - 9, 0, 18, 7)
  screen.setColor(255, 255, 255)
  screen.drawTextBox(x - 9, 0, 18, 7, string.format("%03d", math.floor(heading + 0.5) % 360), 0, 0)
end
