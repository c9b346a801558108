-- profile: luanti
local function yawOf(given)
  if type(given) == "table" then return math.atan2(-given.x, given.z) end
  return 360 * math.random()
end

return function(object)
  object:set_yaw(math.rad(yawOf(object:get_yaw()) + 90))
end
