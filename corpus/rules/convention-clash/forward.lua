-- profile: defold
local ABOVE = vmath.vector3(0, 1, 0)

function Aim(way, nose)
  if way.y > 0.99 then
    return vmath.quat_from_to(vmath.vector3(0, 0, 1), way), nose -- want: convention-clash warning "+Z for forward"
  end
  return vmath.conj(vmath.quat_matrix4(vmath.matrix4_look_at(vmath.vector3(), way, ABOVE))), nose
end

function update(self)
  local turn = go.get_rotation()
  local forward = vmath.rotate(turn, vmath.vector3(0, 0, -1))
  local ahead = vmath.rotate(turn, vmath.vector3(0, 0, 1)) -- want: convention-clash warning "+Z for forward"
  local behind = vmath.rotate(turn, vmath.vector3(0, 0, 1))
  self.points = { forward, ahead, behind }
end
