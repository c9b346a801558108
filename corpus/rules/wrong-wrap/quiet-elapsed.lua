local function spin(now, started)
  return math.fmod((now() - started) * 360 / 1500, 360)
end

local function guarded(a, b)
  if a - b < 0 then return 0 end
  return math.fmod(a - b, 360)
end

return { spin, guarded }
