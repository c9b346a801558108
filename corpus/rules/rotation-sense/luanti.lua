-- profile: luanti
local function walk(object, speed)
  local yaw = object:get_yaw()
  object:set_velocity({ x = math.sin(yaw) * speed, y = 0, z = math.cos(yaw) * speed }) -- want: rotation-sense warning
end

local function right(object, speed)
  local yaw = object:get_yaw()
  object:set_velocity({ x = -math.sin(yaw) * speed, y = 0, z = math.cos(yaw) * speed })
end

local function strafe(object, speed)
  local yaw = object:get_yaw()
  object:set_velocity({ x = math.cos(yaw) * speed, y = 0, z = math.sin(yaw) * speed })
end

local function face(object, dir)
  object:set_yaw(math.atan2(dir.z, dir.x) - math.pi / 2)
  object:set_yaw(-math.atan2(dir.x, dir.z))
end

return { walk, right, strafe, face }
