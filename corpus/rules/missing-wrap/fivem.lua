-- profile: fivem
local function aligned(ped, vehicle)
  local difference = math.abs(GetEntityHeading(ped) - GetEntityHeading(vehicle)) -- want: missing-wrap warning
  return difference < 20
end

local function separation(ped, vehicle)
  local d = math.abs(GetEntityHeading(ped) - GetEntityHeading(vehicle))
  return d < 20 or d > 340
end

return { aligned, separation }
