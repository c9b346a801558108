-- profile: fivem
local function ahead(ped, distance)
  local heading = GetEntityHeading(ped)
  return -math.sin(heading) * distance, math.cos(heading) * distance -- want: angle-unit
end

local function face(ped, dx, dy)
  SetEntityHeading(ped, math.atan(-dx, dy)) -- want: angle-unit warning
end

local function forward()
  local rot = GetGameplayCamRot(2)
  return math.cos(rot.x) -- want: angle-unit warning
end

local function native(ped)
  return Sin(math.rad(GetEntityHeading(ped))) -- want: angle-unit warning
end

return { ahead, face, forward, native }
