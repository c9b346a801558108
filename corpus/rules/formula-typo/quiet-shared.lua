local Shape = {}

function Shape:set(x, y, z)
  if type(x) == "table" then x, y, z = x.x, x.y, x.z end
  self.x, self.y, self.z = x, y, z
end

function Shape.basis(out, xAxis, yAxis)
  out[1] = xAxis.x
  out[2] = yAxis.x
  out[3] = xAxis.y
  out[4] = yAxis.y
end

function Shape.outer(a, b)
  return { a.x * b.x, a.x * b.y, a.x * b.z, a.y * b.x, a.y * b.y, a.y * b.z }
end

function Shape.icon(draw, x, y, w, h)
  draw(x + h * 0.1, y + h * 0.1, h * 0.8, h * 0.8, w)
end

function Shape:shake()
  return self.spring.x.x + 1, self.spring.y.x + 1
end

function Shape.diagonal(speed)
  local angle = math.rad(45)
  return speed * math.cos(angle), speed * math.cos(angle)
end

function Shape:pose(play, pitch, yaw)
  play({ x = pitch, y = pitch }, yaw)
end

function Shape.isFlag(map, x, y, z)
  return map[x][z] == false or map[x][z] == true, y
end

function Shape.onSphere(latitude, longitude)
  local rx = math.sin(latitude)
  local rz = math.sin(latitude)
  return math.cos(longitude) * rx, math.cos(latitude), math.sin(longitude) * rz
end

function Shape.open(across, down, x, z, lastX, lastZ)
  if x < lastX then across[x][z] = false end
  if z < lastZ then down[x][z] = false end
end

function Shape.slopes(f, x, y)
  return f:slope(y, x), f:slope(y, y)
end

function Shape.eight(r, line)
  line(math.sin(r) * 9, math.sin(r) * math.cos(r) * 9, math.sin(r) * math.cos(r) * 4)
end

return Shape
