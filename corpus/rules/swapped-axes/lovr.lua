-- profile: lovr
local function orient(yaw, pitch) return quaternion.euler(pitch, yaw, 0) end

local function level(q)
  local yaw, pitch = q:toeuler() -- want: swapped-axes warning
  return pitch, yaw
end

local function aim(state)
  return orient(state.pitch, state.yaw), -- want: swapped-axes warning
    orient(state.yaw, state.pitch)
end

return { level, aim }
