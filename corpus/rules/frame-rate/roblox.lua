-- profile: roblox
local RunService = game:GetService("RunService")
local coin, lamp, door = workspace.Coin, workspace.Lamp, workspace.Door

RunService.RenderStepped:Connect(function()
  coin.CFrame *= CFrame.Angles(0, math.rad(2), 0) -- want: frame-rate hint
  local camera = workspace.CurrentCamera
  camera.CFrame = camera.CFrame:Lerp(coin.CFrame, 0.15) -- want: frame-rate hint
end)

task.spawn(function()
  while true do
    task.wait()
    lamp.Position += Vector3.new(0, 0.1, 0) -- want: frame-rate hint
  end
end)

while true do
  local passed = task.wait()
  door.Position += Vector3.new(0, 3 * passed, 0)
end
