-- profile: luanti
local function behind(player, pos)
  local yaw = player:get_look_horizontal()
  local ahead_x, ahead_z = -math.sin(yaw), math.cos(yaw)
  return { x = pos.x - ahead_x, y = pos.y, z = pos.z - ahead_z }
end

return behind
