-- profile: love
local function needle(value)
  local swing = math.max(-135, math.min(135, value))
  return math.sin(swing) -- want: angle-unit hint
end

local function converted(value)
  return math.sin(math.rad(math.max(-135, math.min(135, value))))
end

local function fan(blades)
  for i = 0, blades do
    love.graphics.rotate(math.rad(-(i / blades))) -- want: angle-unit warning
  end
end

return { needle, converted, fan }
