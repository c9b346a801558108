-- profile: stormworks
local Vec = {}
Vec.__index = Vec

function Vec:scale(k) self.x, self.y = self.x * k, self.y * k end
function Vec:toRadians() self:scale(2 * math.pi) end
function Vec:aim(dx, dy) self.y = math.atan(dx, dy) end

function onTick()
  local roll, pitch, yaw = input.getNumber(10), input.getNumber(11), input.getNumber(12)
  output.setNumber(1, math.sin(roll) * math.cos(pitch) + math.sin(yaw))
  output.setNumber(2, math.sin(input.getNumber(13) * math.huge))
  local miss = math.atan(input.getNumber(14), 100) / (2 * math.pi)
  output.setNumber(3, math.min(100, miss * property.getNumber("Gain")))
end
