-- profile: nanos
local function compose(a, b)
  local first, second = a:GetRotation(), b:GetRotation()
  return Rotator(0, first.Yaw + second.Yaw, 0), Rotator(0, -first.Yaw, 0)
end

return compose
