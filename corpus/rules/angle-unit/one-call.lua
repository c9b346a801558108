-- profile: roblox
local arm = script.Parent
arm.C0 = CFrame.Angles(-30, 0, 45) -- want: angle-unit warning "here too"
arm.C1 = CFrame.Angles(math.rad(90), 0, 13 + 2 * math.sin(os.clock())) -- want: angle-unit warning "stands beside it"

local function shake(amount)
  return CFrame.Angles(math.rad(amount.X), 0, amount.Z) -- want: angle-unit warning "goes with it"
end

-- The other two are in radians, so this pose was found by trial.
arm.C0 = shake(arm.Size) * CFrame.Angles(80, 1.8, 1.5) -- want: angle-unit hint
