-- profile: luanti
local function face(mob, goal)
  local yaw, wanted = mob.object:get_yaw(), minetest.dir_to_yaw(goal)
  if math.abs(wanted - yaw) > 1 then -- want: missing-wrap hint
    mob.object:set_yaw(wanted)
  end
end

local function sees(mob, towards)
  local yaw, wanted = mob.object:get_yaw(), minetest.dir_to_yaw(towards)
  if math.abs(wanted - yaw) > 1 then -- want: missing-wrap warning
    return false
  end
  return true
end

return { face, sees }
