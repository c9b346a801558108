-- profile: gmod
hook.Add("HUDPaint", "tape", function()
  local yaw = LocalPlayer():EyeAngles().y
  for mark = 0, 345, 15 do
    local apart = mark - yaw -- want: missing-wrap warning
    if math.abs(apart) < 60 then draw.SimpleText(mark, "Default", 400 + apart * 4, 10) end
  end
  -- This one runs on past the seam at both ends.
  for mark = -360, 360, 15 do
    if math.abs(mark - yaw) < 60 then draw.SimpleText(mark % 360, "Default", 400 + (mark - yaw) * 4, 30) end
  end
end)
