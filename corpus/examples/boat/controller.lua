-- Holds a boat on a course. The properties are Course, in degrees, and Gain.
---@channel input 1 turns anticlockwise -0.5..0.5 # Compass
---@channel output 1 number # Rudder, positive to starboard
---@channel output 2 degrees clockwise 0..360 # Heading

local FULL_RUDDER = 25 -- at so many degrees off course
local LOOK_AHEAD = 60 -- ticks

-- From 350 degrees to 10 is 20 to starboard, not 340 to port.
---@param angle degrees
---@return degrees
local function shortest(angle)
  return (angle + 180) % 360 - 180
end

local course, heading, swing = 0, nil, 0

function onTick()
  local gain = property.getNumber("Gain")
  if gain == 0 then gain = 1 end
  course = property.getNumber("Course") % 360

  -- The compass counts turns anticlockwise, and a course goes clockwise.
  local previous = heading
  heading = -input.getNumber(1) * 360 % 360
  swing = swing + (shortest(heading - (previous or heading)) - swing) * 0.1

  local offCourse = shortest(course - heading)
  local rudder = gain * (offCourse - swing * LOOK_AHEAD) / FULL_RUDDER
  output.setNumber(1, math.max(-1, math.min(rudder, 1)))
  output.setNumber(2, heading)
end

-- Where a direction meets a circle around the middle of the screen, with north up.
---@param direction degrees
---@param share number # of the dial's radius
---@return number, number
local function onDial(direction, share)
  local x, y = screen.getWidth() / 2, screen.getHeight() / 2
  local radius, angle = (math.min(x, y) - 2) * share, math.rad(direction)
  return x + radius * math.sin(angle), y - radius * math.cos(angle)
end

function onDraw()
  if not heading then return end
  local x, y = onDial(0, 0)
  screen.setColor(10, 40, 70)
  screen.drawClear()
  screen.setColor(90, 140, 180)
  screen.drawCircle(x, y, math.min(x, y) - 2)
  screen.drawText(x - 2, 5, "N")
  screen.setColor(255, 190, 0)
  screen.drawLine(x, y, onDial(course, 1))
  local bowX, bowY = onDial(heading, 0.55)
  local portX, portY = onDial(heading - 155, 0.4)
  screen.setColor(255, 255, 255)
  screen.drawTriangleF(bowX, bowY, portX, portY, onDial(heading + 155, 0.4))
  screen.drawText(1, 1, string.format("%03d", math.floor(heading + 0.5) % 360))
end
