---@param heading degrees
---@return radians
local function toMaths(heading)
  return math.rad(90 - heading)
end

local function run(x, y)
  return toMaths(math.asin(y / x)) -- want: angle-unit warning
end

local function named(angleDeg)
  return math.sin(angleDeg) -- want: angle-unit warning
end

return { run, named }
