-- profile: stormworks
---@param angle degrees
---@return degrees
local function shortest(angle) return (angle + 180) % 360 - 180 end

local heading, swing, lamps = 0, 0, {}

function onTick()
  local previous = heading
  heading = -input.getNumber(1) * 360 % 360
  swing = swing + (shortest(heading - previous) - swing) * 0.1
  local off = input.getNumber(2) % 360 - heading -- want: missing-wrap warning "use shortest("
  output.setNumber(1, math.min(1, (off - swing * 60) / 25))
  lamps = { isLeft = off < 0 }
end

function onDraw()
  if lamps.isLeft then screen.drawText(0, 0, "<") end
end
