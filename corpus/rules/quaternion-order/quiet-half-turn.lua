-- profile: nanos
function Flipped(actor)
  return (actor:GetRotation():Quaternion() * Quat(1, 0, 0, 0)):Rotator()
end
