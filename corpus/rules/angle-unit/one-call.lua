-- profile: roblox
local arm = script.Parent
arm.C0 = CFrame.Angles(-30, 0, 45) -- want: angle-unit warning "here too"
