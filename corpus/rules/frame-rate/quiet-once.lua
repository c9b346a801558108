-- profile: love
Sparks = {}
local hero, wasDown = { vy = 0, jumpSpeed = 400 }, false

function love.update(dt)
  hero.vy = hero.vy + 900 * dt
  local isDown = love.keyboard.isDown("space")
  if isDown ~= wasDown then
    if isDown then hero.vy = hero.vy - hero.jumpSpeed end
    wasDown = isDown
  end
  for _, spark in ipairs(Sparks) do
    spark.y = spark.y + spark.vy * dt
    if not spark.isThrown then
      spark.isThrown = true
      spark.vy = spark.vy - 300
    end
  end
end
