-- profile: dcs
local function convoy(x, y)
  local group = { name = "convoy", units = { { type = "Ural-375", x = x, y = y, heading = 270 } } } -- want: angle-unit
  coalition.addGroup(0, 2, group)
end

return convoy
