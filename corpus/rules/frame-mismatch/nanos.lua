-- profile: nanos
function Behind(car, point)
  local offset = point - car:GetLocation()
  return car:GetRotation():RotateVector(offset).X < 0 -- want: frame-mismatch warning
end

function BehindRight(car, point)
  return car:GetRotation():UnrotateVector(point - car:GetLocation()).X < 0
end

function Drop(part, parent)
  part:SetLocation(part:GetRelativeLocation()) -- want: frame-mismatch warning
  part:SetLocation(parent:GetLocation() + part:GetRelativeLocation()) -- want: frame-mismatch warning
  part:SetLocation(parent:GetLocation() + parent:GetRotation():RotateVector(part:GetRelativeLocation()))
  part:SetRelativeRotation(parent:GetRotation()) -- want: frame-mismatch warning
  part:SetRelativeLocation(Rotator(0, 90, 0):RotateVector(part:GetRelativeLocation()))
  part:SetVelocity(Rotator(0, 10, 0):RotateVector(part:GetVelocity()))
  part:AddImpulse(part:GetRotation():UnrotateVector(Vector(100, 0, 0)) * 5) -- want: frame-mismatch warning
end
