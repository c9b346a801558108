-- profile: love
local limits = { tilt = 40, swing = 120 }
for name, degrees in pairs(limits) do limits[name] = math.rad(degrees) end

local function toRadians(angles)
  for i = 1, #angles do angles[i] = math.rad(angles[i]) end
  return angles
end
local stops = toRadians({ 30, 150 })

function love.draw()
  love.graphics.rotate(limits.swing)
  love.graphics.arc("line", 0, 0, 9, stops[1], stops[2])
end
