-- profile: stormworks
function advance(dt)
  height = before + climb * dt
  return height < 0
end
function locate(range)
  east, north = range * 0.6, range * 0.8
  return east > 10
end
function onTick()
  height, climb = input.getNumber(1), input.getNumber(2)
  before = height
  landed = advance(0.5)
  before = height
  east = input.getNumber(3)
  far = locate(east)
  output.setNumber(1, height + east + north)
end
