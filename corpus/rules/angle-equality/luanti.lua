-- profile: luanti
local function arrived(self)
  return self.object:get_yaw() == self.goal_yaw -- want: angle-equality hint
end

local function changed(self)
  local yaw = self.object:get_yaw()
  local isSame = yaw == self.last
  self.last = yaw
  return isSame, yaw == 0, math.floor(yaw + 0.5) == 3
end

return { arrived, changed }
