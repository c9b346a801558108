-- profile: luanti
local function face(object, from, to)
  local step = vector.subtract(to, from)
  local yaw = math.atan(step.z / step.x) - math.pi / 2 -- want: atan-quadrant hint "NaN"
  object:set_yaw(yaw + (from.x > to.x and math.pi or 0))
end
return face
