-- profile: nanos
local function Angles(from, to)
  local d = to - from
  return math.deg(math.atan(d.Y, d.X)), math.deg(math.atan(d.Z, math.sqrt(d.X ^ 2 + d.Y ^ 2)))
end

function Aim(turret, target)
  local a, b = Angles(turret:GetLocation(), target)
  turret:SetRotation(Rotator(a, b, 0)) -- want: swapped-axes warning
  turret:SetRotation(Rotator(b, a, 0))
end

function Flatten(actor)
  local r = actor:GetRotation()
  actor:SetRotation(Rotator(r.Yaw, 0, 0)) -- want: swapped-axes warning
  actor:SetRotation(Rotator(0, 0, r.Yaw)) -- want: swapped-axes warning
  actor:SetRotation(Rotator(r.Yaw, r.Pitch, r.Roll)) -- want: swapped-axes warning
  actor:SetRotation(Rotator(r.Yaw, r.Roll, r.Pitch)) -- want: swapped-axes hint
  actor:SetRotation(Rotator(0, r.Yaw, r.Yaw * 0.1))
  actor:SetRelativeRotation(Rotator(r.Yaw, r.Pitch, 0)) -- want: swapped-axes hint
end

function Spawn(spot)
  return Prop(Vector(spot.y, spot.x, spot.z), Rotator(spot.yaw, spot.pitch, spot.roll)) -- want: swapped-axes warning "fixed:"
end
