-- profile: dcs
local function spawn(from, to)
  local heading = math.atan2(to.x - from.x, to.z - from.z) -- want: atan2-order
  coalition.addStaticObject(1, { name = "tent", x = from.x, y = from.z, heading = heading })
end

return spawn
