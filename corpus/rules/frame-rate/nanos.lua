-- profile: nanos
local sign = StaticMesh(Vector(), Rotator(), "nanos-world::SM_Cube")
local lean = 0

Client.Subscribe("Tick", function(delta)
  sign:SetRotation(sign:GetRotation() + Rotator(0, 1.5, 0)) -- want: frame-rate warning
  sign:SetLocation(sign:GetLocation() + Vector(0, 0, 20) * delta)
  lean = NanosMath.FInterpTo(lean, 10, delta, 4)
end)
