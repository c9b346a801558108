-- profile: gmod
-- A spin is given about the body's own x, y and z, which are its roll, pitch and yaw.
function ENT:Steer(body, drag)
  body:AddAngleVelocity(drag + Angle(self.Roll, self.Pitch, self.Yaw)) -- want: swapped-axes hint
end
