-- profile: luanti
local M = {}

function M.sideways(object, v)
  object:set_yaw(math.atan2(v.z, v.x)) -- want: atan2-order hint "quarter turn"
end

function M.shifted(object, v)
  object:set_yaw(math.atan2(v.z, v.x) - math.pi / 2)
end

function M.direct(object, v)
  object:set_yaw(math.atan2(-v.x, v.z))
end

return M
