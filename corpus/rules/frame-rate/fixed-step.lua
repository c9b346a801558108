-- profile: stormworks
local DT = 1 / 60
local track = { x = 0, speed = 0, trim = 0 }

local function coast(dt)
  track.guess = track.x + track.speed * dt
end

local function correct(seen, dt)
  track.guess = track.x + track.speed -- want: frame-rate warning "per second"
  track.speed = track.speed + (seen - track.guess) * 0.1 / dt
  track.x = track.guess + (seen - track.guess) * 0.5
  track.trim = track.trim + 0.01
end

function onTick()
  if input.getBool(1) then correct(input.getNumber(1), DT) else coast(DT) end
  output.setNumber(1, track.guess + track.trim)
end
