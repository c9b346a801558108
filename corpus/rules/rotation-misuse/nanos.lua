-- profile: nanos
local function Wrapped(r)
  r:GetNormalized() -- want: rotation-misuse warning
  return r
end

local function Unit(v)
  return v:Normalize() -- want: rotation-misuse
end

function Steer(actor, goal, pitch)
  local turn = Wrapped(goal - actor:GetRotation())
  if actor:GetRotation() == goal then return end -- want: rotation-misuse warning "Equals"
  local total = Quat() -- want: rotation-misuse warning "Quat(0, 0, 0, 1)"
  total = total * turn:Quaternion()
  actor:SetRotation(Rotator(pitch, 20)) -- want: rotation-misuse warning "Rotator(pitch, 20, 0)"
  actor:SetRotation(Rotator(0, 20))
  actor:SetRotation(Rotator())
  actor:SetScale(Vector(2))
  actor:SetVelocity(Unit(actor:GetVelocity()) * 3)
  local v = actor:GetVelocity()
  if v:Normalize() and v == Vector(1, 0, 0) then print(v) end
  return total * v -- want: rotation-misuse error
end
