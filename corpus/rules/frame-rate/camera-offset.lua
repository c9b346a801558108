-- profile: roblox
local camera, kick = workspace.CurrentCamera, Vector3.one

game:GetService("RunService").RenderStepped:Connect(function(dt)
  kick = kick:Lerp(Vector3.zero, 1 - math.exp(-9 * dt))
  camera.CFrame = camera.CFrame * CFrame.new(3, 1, 0) -- want: frame-rate hint
end)
