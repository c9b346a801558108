-- profile: stormworks
local function wrap(x) return (x + 0.5) % 1 - 0.5 end

local function nearer(to, from)
  local plain = to - from
  local round = plain < 0 and plain + 360 or plain - 360
  if math.abs(plain) < math.abs(round) then return plain end
  return round
end

local stops = { -0.25, 0, 0.25 }

function onTick()
  local bearing = math.deg(math.atan(input.getNumber(1), input.getNumber(2))) % 360
  output.setBool(1, math.abs(nearer(bearing, input.getNumber(3))) > 90)
  local ring = wrap(input.getNumber(4) - input.getNumber(5))
  local yawStart = -1
  for _, stop in ipairs(stops) do
    if ring >= stop then yawStart = stop end
  end
  output.setBool(2, (ring - yawStart) * 4 > 0.5)
end
