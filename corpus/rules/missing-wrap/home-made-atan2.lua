-- profile: stormworks
local function direction(east, north)
  if north > 0 then
    return math.atan(east / north)
  elseif north == 0 then
    return east < 0 and -math.pi / 2 or math.pi / 2
  elseif east >= 0 then
    return math.atan(east / north) + math.pi
  end
  return math.atan(east / north) - math.pi
end

function onTick()
  local wanted = direction(input.getNumber(1), input.getNumber(2))
  local travelled = direction(input.getNumber(3), input.getNumber(4))
  output.setNumber(1, 2 * (wanted - travelled)) -- want: missing-wrap warning
end
