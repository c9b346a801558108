-- Lines that stand side by side, and are not the parts of one formula.
local Shape = {}

function Shape.fly(eye, yaw, pitch, step, ahead, place)
  local aheadX = -math.sin(yaw) * math.cos(pitch)
  local aheadY = math.cos(yaw) * math.cos(pitch)
  local aheadZ = math.sin(pitch)
  if ahead then
    place(eye.x + aheadX * step, eye.y + aheadY * step, eye.z + aheadZ * step)
  else
    place(eye.x - aheadX * step, eye.y - aheadY * step, eye.z - aheadZ * step)
  end
end

function Shape.oars(boat, back, splash)
  local portX = -boat:beam() / 2 * math.sin(boat.turn) - back * math.cos(boat.turn)
  local starboardX = boat:beam() / 2 * math.sin(boat.turn) - back * math.cos(boat.turn)
  local portY = boat:beam() / 2 * math.cos(boat.turn) - back * math.sin(boat.turn)
  local starboardY = -boat:beam() / 2 * math.cos(boat.turn) - back * math.sin(boat.turn)
  splash(boat.x + portX, boat.y + portY)
  splash(boat.x + starboardX, boat.y + starboardY)
end

function Shape:moveProbes()
  self.probeX.x = self.probeX.x + self.vx
  self.probeX.y = self.probeX.y + self.vy
  self.probeY.x = self.probeY.x + self.vx
  self.probeY.y = self.probeY.y + self.vy
end

function Shape.slope(points, meanX, meanY)
  local rise, run = 0, 0
  for _, p in ipairs(points) do
    rise = rise + (p.x - meanX) * (p.y - meanY)
    run = run + (p.x - meanX) * (p.x - meanX)
  end
  return rise / run
end

function Shape.yawLift(wind)
  local attack = math.atan(wind[1], wind[2])
  return math.sin(attack)
end

function Shape.rollLift(wind)
  local attack = math.atan(wind[1], wind[3])
  return math.sin(attack)
end

function Shape.drop(at, spawn)
  local _ = { x = math.floor(at.x + 0.5), y = math.floor(at.x + 0.5), z = math.floor(at.z + 0.5) }
  spawn(at)
end

-- One row that feeds another does not make a vector with it.
function Shape.twice(x, y, z, a, b, put)
  y, z = y * math.cos(a) - z * math.sin(a), y * math.sin(a) + z * math.cos(a)
  x, y = x * math.cos(b) - y * math.sin(b), x * math.sin(b) + y * math.cos(a) -- want: formula-typo
  put(x)
  put(y)
  put(z)
end

-- The lines for the head are of another point, and no further entries of a grid.
function Shape.beam(beam, from)
  beam.headX = from.x
  beam.headY = from.y
  beam.tailX = from.y -- want: formula-typo "from.x"
  beam.tailY = from.y
end

return Shape
