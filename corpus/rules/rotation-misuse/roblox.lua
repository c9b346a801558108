-- profile: roblox
local function lift(part)
  local at = Vector3.new(1, 2, 3)
  at.Y = 5 -- want: rotation-misuse error
  part.Position = at * CFrame.Angles(0, 1, 0) -- want: rotation-misuse error
  part.CFrame = CFrame.new(at) * CFrame.Angles(0, 1, 0)
end

return lift
