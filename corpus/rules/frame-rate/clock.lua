-- profile: gmod
function ENT:PhysicsSimulate(_, step)
  self.Gear = self.Gear + FrameTime() -- want: frame-rate hint "use step"
  self.Door = self.Door + step
end
