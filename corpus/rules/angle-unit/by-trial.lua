-- profile: roblox
local arm = script.Parent
arm.Left.CFrame = CFrame.Angles(0, 0, 30) -- want: angle-unit hint
arm.Right.CFrame = CFrame.Angles(0, 45, 0) -- want: angle-unit hint
arm.Head.CFrame = CFrame.Angles(80, 0, 0) -- want: angle-unit hint
