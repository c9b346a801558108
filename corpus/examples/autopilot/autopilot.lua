-- Steers a boat to a waypoint, and stops it there.
-- In:  1, 2 the GPS position; 3 the compass; 4, 5 the waypoint.
-- Out: 1 the rudder, positive to starboard; 2 the throttle; on/off 1 arrived.
---@channel input 3 turns anticlockwise

local GAIN = property.getNumber("Rudder per degree")
local RADIUS = property.getNumber("Arrival radius")
local DAMPING = 40

local function clamp(x, low, high)
  return math.min(math.max(x, low), high)
end

-- From 350 degrees to 10 is 20 to starboard, not 340 to port.
local function shortest(degrees)
  return (degrees + 180) % 360 - 180
end

local lastHeading

function onTick()
  local east = input.getNumber(4) - input.getNumber(1)
  local north = input.getNumber(5) - input.getNumber(2)
  local distance = math.sqrt(east ^ 2 + north ^ 2)

  -- The compass counts turns anticlockwise, and a bearing goes clockwise.
  local heading = -input.getNumber(3) * 360 % 360
  local bearing = math.deg(math.atan(east, north)) % 360
  local swing = shortest(heading - (lastHeading or heading))
  lastHeading = heading

  local arrived = distance < RADIUS
  output.setNumber(1, clamp((shortest(bearing - heading) - DAMPING * swing) * GAIN, -1, 1))
  output.setNumber(2, arrived and 0 or clamp(distance / 100, 0.3, 1))
  output.setBool(1, arrived)
end
