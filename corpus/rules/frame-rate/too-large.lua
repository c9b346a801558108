-- profile: love
local ship, view = { x = 0, y = 0 }, { x = 0 }
local thrusting = false

function love.keypressed() thrusting = not thrusting end

function love.update(dt)
  if thrusting then
    ship.x = ship.x + 300 -- want: frame-rate warning "suits a whole second"
  end
  if ship.x > 800 then ship.x = ship.x - 800 end
  view.x = view.x + (ship.x - view.x) * 5 -- want: frame-rate warning "gap of 1 into one of -4"
end
