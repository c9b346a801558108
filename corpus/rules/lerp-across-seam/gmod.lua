-- profile: gmod
local shown, needle = 0, 0

hook.Add("HUDPaint", "compass", function()
  local yaw = LocalPlayer():EyeAngles().y
  shown = Lerp(FrameTime() * 8, shown, yaw) -- want: lerp-across-seam warning
  needle = math.Approach(needle, yaw, FrameTime() * 90) -- want: lerp-across-seam warning
end)
