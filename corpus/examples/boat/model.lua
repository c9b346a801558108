-- A motor boat at cruising speed, in a light swell. Its input is the controller's output.
-- It checks that the boat is on each new course within 30 seconds, and went the short way.
-- gimbal: ignore-file unavailable-api -- a model has the whole standard library
---@channel input 1 number # Rudder, positive to starboard
---@channel output 1 turns anticlockwise -0.5..0.5 # Compass

local TICK = 1 / 60 -- seconds
local FASTEST_TURN = 20 -- degrees a second, at full rudder
local HULL_LAG, RUDDER_LAG = 1.5, 0.2 -- seconds
local WIRE_DELAY = 4 -- ticks, one for each logic block on the way
local TIME_ALLOWED = 30 * 60 -- ticks

math.randomseed(1)

local heading, turnRate, rudder = 320, 0, 0 -- clockwise from north, and not wrapped
local tick, readings, order = 0, {}, {}

---@param course degrees
---@return degrees
local function offCourse(course)
  return math.abs((course - heading + 180) % 360 - 180)
end

local function check()
  local course = property.getNumber("Course")
  if course ~= order.course then
    order = {course = course, due = tick + TIME_ALLOWED, needed = offCourse(course), turned = 0}
  end
  order.turned = order.turned + math.abs(turnRate) * TICK
  if tick == order.due - 1 then
    local report = ("turned %.0f degrees where %.0f were needed"):format(order.turned, order.needed)
    assert(order.turned < order.needed + 90, "the boat " .. report)
    assert(offCourse(course) < 3, ("the boat is still %.0f degrees off course"):format(offCourse(course)))
    print("on course: " .. report)
  end
end

function onTick()
  rudder = rudder + (math.max(-1, math.min(input.getNumber(1), 1)) - rudder) * TICK / RUDDER_LAG
  local swell = 1.2 * math.sin(tick * TICK * 1.3)
  turnRate = turnRate + (rudder * FASTEST_TURN + swell - turnRate) * TICK / HULL_LAG
  heading = heading + turnRate * TICK

  local noisy = heading + (math.random() - 0.5) * 0.05
  table.insert(readings, (0.5 - noisy / 360) % 1 - 0.5)
  output.setNumber(1, #readings > WIRE_DELAY and table.remove(readings, 1) or readings[1])
  check()
  tick = tick + 1
end
