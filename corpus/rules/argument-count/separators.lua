-- profile: love
local function pid(gain)
  return {gain = gain, run = function(s, err) return err * s.gain end}
end
local Ship = {}
Ship.__index = Ship
function Ship:turn(by) if by then self.angle = by end end
function Ship:update(dt)
  self.turn(dt) -- want: argument-count "write `self:turn`"
  Ship.turn(self)
end
local tools = {}
function tools.double(x) return x * 2 end
local steer, image = pid(2), love.graphics.newImage("a.png")
print(steer.run(1)) -- want: argument-count "write `steer:run`"
print(tools:double(2)) -- want: argument-count "write `tools.double`"
print(image.getWidth()) -- want: argument-count "write `image:getWidth`"
love.graphics:print("a") -- want: argument-count "write `love.graphics.print`"
function tools.half(x) print(x / 2) end
function Ship.handle(x, reason) return tools.half(x, reason) end -- want: argument-count hint
return Ship
