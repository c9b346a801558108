-- profile: love
local hero = { x = 0, y = 0, vy = 0, angle = 0, speed = 0 }
local camera = { x = 0, zoom = 1, pan = 0 }
local shots, frames, score, cooldown, lastMouse = {}, 0, 0, 0, 0

local function mix(a, b, t) return a + (b - a) * t end

local function moveShots()
  for _, shot in ipairs(shots) do
    shot.x = shot.x + shot.dx -- want: frame-rate hint
  end
end

function love.update(dt)
  if love.keyboard.isDown("right") then
    hero.x = hero.x + 5 -- want: frame-rate hint "adds 150 at 30 frames a second, and 600 at 120"
  end
  hero.vy = hero.vy + 900 * dt
  hero.y = hero.y + hero.vy -- want: frame-rate warning
  hero.angle = (hero.angle + 0.02) % (2 * math.pi) -- want: frame-rate hint
  hero.speed = hero.speed * 0.95 -- want: frame-rate hint "factor"
  camera.x = mix(camera.x, hero.x, 0.1) -- want: frame-rate hint "leaves 72.9% at 30 frames a second, and 28.2% at 120"
  camera.zoom = mix(camera.zoom, 2, 1 - math.exp(-4 * dt))
  moveShots()

  frames = frames + 1
  if hero.x > 800 then hero.x = hero.x - 800 end
  if hero.y > 500 then hero.vy = hero.vy * -0.6 end
  cooldown = cooldown + dt
  if cooldown > 0.5 then
    cooldown = cooldown - 0.5
    score = score + 10
    hero.speed = hero.speed + 2.5
  end
  local mouse = love.mouse.getX()
  camera.pan = camera.pan + (mouse - lastMouse) * 0.01
  lastMouse = mouse
end

function love.keypressed()
  hero.y = hero.y - 32
  shots[#shots + 1] = { x = hero.x, dx = 4 }
end
