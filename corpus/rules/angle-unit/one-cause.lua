-- profile: luanti
local function level(object)
  local roll = object:get_rotation().z
  local turns = math.floor(roll / 360) -- want: angle-unit warning
  object:set_rotation({ x = 0, y = 0, z = turns * 360 })
end

return level
