-- profile: roblox
local TweenService = game:GetService("TweenService")

local function point(needle, offset)
  local goal = math.deg(math.atan2(offset.Y, offset.X))
  TweenService:Create(needle, TweenInfo.new(0.2), { Rotation = goal }):Play() -- want: lerp-across-seam
end

local function spin(wheel)
  TweenService:Create(wheel, TweenInfo.new(2), { Rotation = 360 }):Play()
end

return { point, spin }
