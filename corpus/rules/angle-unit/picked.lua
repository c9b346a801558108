-- profile: love
local aims = {
  mouse = function() return math.deg(math.atan2(love.mouse.getY(), love.mouse.getX())) end,
  still = function() return 0 end,
}

local function draw(mode)
  love.graphics.rotate(aims[mode]()) -- want: angle-unit warning
end

return draw
