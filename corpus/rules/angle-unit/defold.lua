-- profile: defold
function update(self, dt)
  local to = go.get_position("target") - go.get_position()
  local angle = math.atan2(to.y, to.x)
  go.set(".", "euler.z", angle) -- want: angle-unit
  go.set_rotation(vmath.quat_rotation_z(180)) -- want: angle-unit
  self.lean = math.deg(angle)
end

function on_message(self)
  go.set_rotation(vmath.quat_rotation_z(self.lean)) -- want: angle-unit
end
