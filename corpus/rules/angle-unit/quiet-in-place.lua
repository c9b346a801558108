-- profile: gmod
local Euler, scratch = {}, Angle(0, 0, 0)

function Euler:ToRadians() self.pitch = math.rad(self.pitch) end
function Euler:ToDegrees() self.pitch = math.deg(self.pitch) end

function Euler.HalfSine(angles)
  scratch.p = angles.p * math.pi / 180
  return math.sin(scratch.p / 2)
end

function Euler.Ripple(z)
  return math.sin(math.pi * z / 1130)
end

return Euler
