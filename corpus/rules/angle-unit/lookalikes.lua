-- profile: gmod
local function nudge(x, y)
  return x * math.cos(math.rad(1)) - y * math.sin(math.rad(1)), y * math.cos(math.rad(1)) + x * math.sin(math.rad(1))
end

local function scatter()
  local any = AngleRand()
  return Vector(math.cos(any.y), math.sin(any.y), 0) -- want: angle-unit hint
end

return { nudge, scatter, Angle(0, 4.721, 0) }
