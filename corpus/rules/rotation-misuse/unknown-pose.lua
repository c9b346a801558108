-- profile: roblox
local function nudge(pose, camera)
  pose = pose - workspace.CurrentCamera.CFrame.LookVector * 2
  return pose * CFrame.new(1, 0, 0)
end
return nudge
