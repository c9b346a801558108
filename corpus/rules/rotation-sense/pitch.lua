-- profile: luanti
local function aim(player, arrow)
  arrow:set_rotation({ x = player:get_look_vertical(), y = 0, z = 0 }) -- want: rotation-sense warning "downwards"
  arrow:set_rotation({ x = -player:get_look_vertical(), y = 0, z = 0 })
end

local function throw(player, ball)
  local pitch = player:get_look_vertical()
  ball:set_velocity({ x = 0, y = math.sin(pitch) * 9, z = 0 }) -- want: rotation-sense hint
  ball:set_velocity({ x = 0, y = -math.sin(pitch) * 9, z = 0 })
end

local function look(player, dir)
  player:set_look_vertical(math.asin(dir.y)) -- want: rotation-sense hint
  player:set_look_vertical(-math.asin(dir.y))
end

return { aim, throw, look }
