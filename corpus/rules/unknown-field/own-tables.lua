-- profile: love
local player = {x = 0, speed = 200}
local limits = {low = 1}
local loaded = {volume = 1}
for key, value in pairs(love.filesystem.load("saved")()) do loaded[key] = value end
local Enemy = {}
Enemy.__index = Enemy
function Enemy.new() return setmetatable({health = 3}, Enemy) end
function Enemy:update(dt) self.health = self.helth - dt end -- want: unknown-field "did you mean `health`"
function love.update(dt)
  player.x = player.x + player.sped * dt -- want: unknown-field warning "did you mean `speed`"
  print(limits.high * 2) -- want: unknown-field "nothing sets the field high"
  print(loaded.music * 2, player.shield or 0, limits.extra and limits.extra + 1)
  Enemy.new():udpate(dt) -- want: unknown-field "did you mean `update`"
  print(("a"):uper()) -- want: unknown-field "a string has no field"
  love.graphics.cirlce("fill", 0, 0, 1) -- want: unknown-field error "did you mean `circle`"
end
