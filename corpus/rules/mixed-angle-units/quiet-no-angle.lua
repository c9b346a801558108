-- profile: love
local HEIGHT = 180
local y, rest = 0, 0
local roll, rollSpeed = 0, 0

-- Rounding to whole pixels leaves a remainder, which is no angle in turns.
function love.mousemoved(_, _, _, dy)
  rest = rest + dy
  local whole = math.floor(rest + 0.5)
  rest = rest - whole
  y = y + whole
  love.graphics.translate(0, rest + HEIGHT)
end

-- The pi is that of a spring's frequency.
function love.update(dt)
  local w = 10 * 2 * math.pi
  rollSpeed = rollSpeed + (-1.4 * w * rollSpeed - w * w * roll) * dt
  roll = math.min(roll + rollSpeed * dt, 15)
end

function love.keypressed() rollSpeed = love.math.random() end
