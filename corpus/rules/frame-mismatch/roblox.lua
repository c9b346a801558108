-- profile: roblox
local function slip(part)
  local wrong = part.CFrame:VectorToWorldSpace(part.AssemblyLinearVelocity) -- want: frame-mismatch
  return wrong.X, part.CFrame:VectorToObjectSpace(part.AssemblyLinearVelocity).X
end

return slip
