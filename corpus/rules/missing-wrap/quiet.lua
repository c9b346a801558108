-- profile: stormworks
local function wrap(x) return (x + 0.5) % 1 - 0.5 end

local function longHand(h, t)
  local up = t > h and t - h or (360 - h) + t
  local down = t > h and (360 - t) + h or h - t
  return down < up and -down or up
end

local function bisect(low, high)
  while math.abs(high - low) > 0.001 do
    local middle = (low + high) / 2
    if math.tan(middle) > 1 then high = middle else low = middle end
  end
  return low
end

local function within(d, period)
  while d > period / 2 do d = d - period end
  while d < -period / 2 do d = d + period end
  return d
end

function onTick()
  local goalX, goalY, goalZ = input.getNumber(1), input.getNumber(2), input.getNumber(3)
  local aim = math.atan(goalX, goalY) / (2 * math.pi)
  local yaw = input.getNumber(4) - property.getNumber("Rest yaw (degrees)") / 360
  local hasStops = property.getBool("End stops")
  output.setNumber(1, (hasStops and aim - yaw or wrap(aim - yaw)) * 4)
  output.setNumber(2, longHand(input.getNumber(5) * 360 % 360, aim * 360 % 360) / 90)
  output.setNumber(3, bisect(math.atan(goalZ, goalY), 1.5))
  output.setNumber(4, (math.atan(goalZ, goalY) - input.getNumber(7) * 2 * math.pi) * 3)
  output.setNumber(5, within(aim - input.getNumber(8), property.getNumber("Period")) * 2)
  local d = math.atan(goalX, goalY) - input.getNumber(9) * 2 * math.pi
  if math.abs(d) > math.pi then d = d - (d > 0 and 1 or -1) * 2 * math.pi end
  output.setNumber(6, d * 2)
end
