-- profile: fivem
local function copy(from, to)
  local x, y, z, w = GetEntityQuaternion(from)
  SetEntityQuaternion(to, x, y, z, w)
  local right = quat(w, x, y, z)
  SetEntityQuaternion(to, right.w, right.x, right.y, right.z) -- want: quaternion-order
  return quat(x, y, z, w) -- want: quaternion-order
end

return copy
