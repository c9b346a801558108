-- profile: nanos
function Vector:Flat() return Vector(self.X, self.Y, 0) end
local function Describe(actor)
  local turn = actor:GetRotation()
  print(turn.yaw + 10) -- want: unknown-field "fixed: print(turn.Yaw + 10)"
  print(turn:GetForwardVector():Flat().X, turn.Pitch)
  print(turn:GetForwardVector():Length()) -- want: unknown-field "Vector has no field Length"
end
local function Either(point) return point.X or point.x end
return Describe, Either(Vector(1, 2, 3))
