-- profile: love
local body = { x = 0, v = 0, heat = 0, aim = 0 }
local pending, looked = 0, 0

local function step(dt)
  body.heat = body.heat * 0.99 + dt
end

function love.mousemoved(_, _, dx) looked = looked + dx end

function love.update(dt)
  body.v = body.v * 0.9 ^ (dt * 60)
  body.v = body.v / (1 + 3 * dt)
  local move = body.v * math.min(dt, 0.1)
  body.x = body.x + move
  body.aim = body.aim + looked * 0.002
  looked = 0
  pending = pending + dt
  while pending >= 0.01 do
    step(0.01)
    pending = pending - 0.01
  end
end
