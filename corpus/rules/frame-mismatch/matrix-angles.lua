-- profile: gmod
local function pose(ghost, bone, rest, turn)
  local m = rest * turn
  ghost:ManipulateBoneAngles(bone, m:GetAngles())
end
return pose
