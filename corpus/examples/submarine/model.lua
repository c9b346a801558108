-- A small submarine under way, trimmed a little light. Its input is the controller's output.
-- It checks that the boat never pitches steeply, and is at each new depth within a minute.
-- gimbal: ignore-file unavailable-api -- a model has the whole standard library
---@channel input 1 number # Dive planes, positive to raise the nose

local TICK = 1 / 60 -- seconds
local SPEED, BUOYANT_RISE = 5, 0.15 -- metres a second
local FASTEST_PITCH = 8 -- degrees a second, at full planes
local HULL_LAG, PLANE_LAG, RIGHTING_TIME = 0.8, 0.3, 12 -- seconds
local TIME_ALLOWED = 60 * 60 -- ticks

math.randomseed(3)

local altitude, pitch, pitchRate, planes = 0, 0, 0, 0 -- the pitch is in degrees, nose up
local tick, order = 0, {}

---@param spread number
---@return number
local function noise(spread)
  return (math.random() - 0.5) * spread
end

local function check()
  local wanted = property.getNumber("Depth")
  if wanted <= 0 then wanted = 30 end
  if wanted ~= order.depth then order = {depth = wanted, due = tick + TIME_ALLOWED} end
  assert(math.abs(pitch) < 30, "the submarine pitched past 30 degrees")
  if tick == order.due - 1 then
    assert(math.abs(-altitude - wanted) < 0.5, ("the submarine is at %.1f m, not %g"):format(-altitude, wanted))
    print(("at depth: %.1f m"):format(-altitude))
  end
end

function onTick()
  planes = planes + (math.max(-1, math.min(input.getNumber(1), 1)) - planes) * TICK / PLANE_LAG
  pitchRate = pitchRate + (planes * FASTEST_PITCH - pitch / RIGHTING_TIME - pitchRate) * TICK / HULL_LAG
  pitch = pitch + pitchRate * TICK
  altitude = math.min(0, altitude + (SPEED * math.sin(math.rad(pitch)) + BUOYANT_RISE) * TICK)

  output.setNumber(1, altitude + noise(0.04))
  output.setNumber(2, pitch / 360 + noise(0.0004))
  check()
  tick = tick + 1
end
