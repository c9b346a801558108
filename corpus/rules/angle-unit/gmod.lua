-- profile: gmod
local function orbit(ply)
  local ang = ply:EyeAngles()
  return math.cos(ang.yaw) * 80 -- want: angle-unit warning
end

local function face(ent, dir)
  ent:SetAngles(Angle(0, math.atan2(dir.y, dir.x), 0)) -- want: angle-unit warning
end

local function tip(ent)
  local ang = ent:GetAngles()
  ang:RotateAroundAxis(ang:Up(), math.pi / 2) -- want: angle-unit warning
  return ang
end

local function inCone(a, b)
  return a:Dot(b) > math.cos(30) -- want: angle-unit warning
end

local function pose()
  return Angle(0, -6.3, 0), Angle(1.5, 0, 3)
end

return { orbit, face, tip, inCone, pose }
