-- profile: love
local function spread(dx, dy)
  local aim = math.atan2(dy, dx)
  local left, right = aim - 0.2, aim + 0.2
  return left + (right - left) * love.math.random()
end

-- Read once and then only added to, so it has no seam.
local camera = {}

function love.load()
  camera.wanted = love.physics.newBody(love.physics.newWorld()):getAngle()
  camera.shown = camera.wanted
end

function love.mousemoved(_, _, dx) camera.wanted = camera.wanted + dx / 100 end
function love.update(dt) camera.shown = camera.shown + (camera.wanted - camera.shown) * dt end

return spread
