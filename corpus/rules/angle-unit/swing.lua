-- profile: lovr
local function bank(stick)
  return quaternion.angleaxis(math.max(-1, math.min(1, stick)) * 35, 0, 0, 1) -- want: angle-unit warning
end

local function wave(t)
  return math.sin(t + math.sin(t / 3) * 20)
end

return { bank, wave }
