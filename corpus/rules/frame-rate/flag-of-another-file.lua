-- profile: love
Controls = { climb = false }
local lift = { x = 0, y = 0, speed = 40 }

function love.update(dt)
  lift.x = lift.x + 5 * dt
  if Controls.climb then
    lift.y = lift.y + lift.speed -- want: frame-rate warning
  end
end
