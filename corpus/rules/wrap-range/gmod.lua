-- profile: gmod
local function lookUp(dir)
  local pitch = dir:Angle().p
  return math.Clamp(pitch, -45, 45) -- want: wrap-range
end

return lookUp
