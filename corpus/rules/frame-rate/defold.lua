-- profile: defold
function update(self, dt)
  local p = go.get_position()
  p.x = p.x + self.speed -- want: frame-rate hint
  p.y = p.y + self.climb * dt
  go.set_position(p)
  go.set_rotation(go.get_rotation("dial") * vmath.quat_rotation_z(0.05), "dial") -- want: frame-rate hint
  go.set_position(go.get_position("hero") + vmath.vector3(0, 40, 0), "label")
end

function fixed_update(self)
  self.climb = self.climb * 0.9
end
