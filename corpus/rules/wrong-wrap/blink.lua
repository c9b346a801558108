-- profile: love
-- The remainder is taken first, but the cosine still goes smoothly round.
function love.draw()
  love.graphics.setColor(1, 1, 1, math.cos(love.timer.getTime() * 6 % 2 * math.pi))
end
