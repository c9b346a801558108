-- profile: luanti
local function facing(mob, dir)
  return math.abs(minetest.dir_to_yaw(dir) - mob:get_yaw()) < 0.3 -- want: missing-wrap warning
end

local function step(self, dtime)
  local yaw = self.object:get_yaw()
  local rate = (yaw - (self.last or yaw)) / dtime -- want: missing-wrap warning
  self.last = yaw
  self.object:set_rotation({ x = 0, y = yaw, z = math.max(-1, math.min(1, rate)) })
end

return { facing, step }
