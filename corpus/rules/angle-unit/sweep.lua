-- profile: love
local function dot(angle)
  love.graphics.points(math.cos(angle) * 40, math.sin(angle) * 40)
end

local function ring(n)
  for i = 1, n do
    dot(i / n * math.pi) -- want: angle-unit hint "factor of 2"
  end
end

local function steppedRing(n, start)
  local step = 360 / n
  for i = 0, n - 1 do
    dot(start + i * step) -- want: angle-unit warning "degrees"
  end
end

local function spark()
  dot(math.random() * math.pi) -- want: angle-unit hint "half a turn only"
end

local function whole(n)
  for i = 1, n do
    dot(i / n * 2 * math.pi)
  end
end

local function semicircle(n)
  for i = 0, n do
    dot(i / n * math.pi)
  end
end

local function halfOfThePoints(n)
  for k = 0, n / 2 - 1 do
    dot(2 * math.pi * k / n)
  end
end

local function staggered(rings, n)
  for r = 1, rings do
    for i = 1, n do
      dot(i / n * 2 * math.pi + r / rings * math.pi)
    end
  end
end

local function scattered(aim)
  dot(aim + (math.random() - 0.5))
end

return { ring, steppedRing, spark, whole, semicircle, halfOfThePoints, staggered, scattered }
