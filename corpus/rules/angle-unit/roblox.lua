-- profile: roblox
local door, dial, camera = workspace.Door, workspace.Dial, workspace.CurrentCamera
door.CFrame = door.CFrame * CFrame.Angles(0, 90, 0) -- want: angle-unit warning
camera.FieldOfView = math.rad(70) -- want: angle-unit warning "fixed: camera.FieldOfView = 70"

local function follow(part)
  local _, yaw = part.CFrame:ToOrientation()
  dial.Orientation = Vector3.new(0, yaw, 0) -- want: angle-unit warning
end

local function copy(part)
  door.CFrame = CFrame.new(part.Position) * CFrame.Angles(0, part.Orientation.Y, 0) -- want: angle-unit warning
end

local function height(distance)
  return 2 * distance * math.tan(workspace.CurrentCamera.FieldOfView / 2) -- want: angle-unit warning
end

local function point(arrow, offset)
  arrow.Rotation = math.atan2(offset.Y, offset.X) -- want: angle-unit
end

return { follow, copy, height, point }
