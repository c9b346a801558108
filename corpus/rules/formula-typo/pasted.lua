local Room = {}

function Room.contains(x, y, columns, rows)
  assert(x >= 0 and x < columns, "the column is off the map")
  assert(y >= 0 and x < rows, "the row is off the map") -- want: formula-typo warning "use y"
end

function Room.keepScale(scale)
  if scale.x == 0 then scale.x = 0.01 end
  if scale.y == 0 then scale.x = 0.01 end -- want: formula-typo warning "scale.y"
end

function Room.isInside(cellX, cellY)
  return cellX > 0 and cellX > 0 and cellY < 20 -- want: formula-typo warning "cellY"
end

function Room.grow(low, high, p)
  low.y = p.y < low.y and p.y or low.y
  high.y = p.y > high.y and p.y or high.y
  low.z = p.y < low.z and p.z or low.z -- want: formula-typo warning "p.z"
end

function Room:door()
  local doorX = self:getDoorY() -- want: formula-typo warning "getDoorX"
  local doorY = self:getDoorY()
  return doorX + self:getDoorX(), doorY
end

function Room.unit(v, length)
  return { x = v.x / length, y = v.x / length } -- want: formula-typo warning "v.y"
end

function Room.resize(options, width, height)
  width = options.width or width
  height = options.height or width -- want: formula-typo warning "height"
  return width, height
end

function Room.touch(hitX, hitY, isEdge)
  if isEdge then return hitX, hitX end -- want: formula-typo hint "hitY"
  return hitX, hitY
end

function Room.anchor(size, pivotX, pivotY)
  print(pivotY)
  return size[1] * pivotX, size[2] * pivotX -- want: formula-typo hint "pivotY"
end

function Room:look(pitchRate, yawRate)
  self.pitch = self.pitch + pitchRate * 2
  self.yaw = self.yaw + pitchRate * 2 -- want: formula-typo warning "yawRate"
end

local function isWall(x, y) return Room[x] and Room[x][y] end

function Room.blocks(body)
  return isWall(body.y, body.y + body.fall) -- want: formula-typo warning "body.x"
end

function Room.probe(x, forwardX, forwardZ, hit)
  for z = 1, 5 do
    local probeX = (z + 2) * forwardX -- want: formula-typo hint
    local probeZ = (z + 2) * forwardZ
    hit(probeX, probeZ, x)
  end
end

return Room
