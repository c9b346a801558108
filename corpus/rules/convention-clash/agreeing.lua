-- profile: lovr
local turn = quaternion.angleaxis

local function attitude(s) return turn(s.yaw, 0, 1, 0) * turn(s.pitch, 1, 0, 0) * turn(s.roll, 0, 0, 1) end
local function undone(s) return turn(-s.roll, 0, 0, 1) * turn(-s.pitch, 1, 0, 0) * turn(-s.yaw, 0, 1, 0) end
local function conjugate(q) return { -q[1], -q[2], -q[3], q[4] } end
local function aboutY(a) return { 0, math.sin(a / 2), 0, math.cos(a / 2) } end

return function(pass, s, other)
  pass:cube(s.at, 1, attitude(s))
  pass:cube(s.at, 1, quaternion.euler(s.pitch, s.yaw, s.roll) * turn(math.pi, 0, 1, 0))
  pass:cube(s.at, 1, undone(s))
  pass:cube(s.at, 1, quaternion.euler(0, s.yaw, 0))
  pass:cube(s.at, 1, quaternion.euler(-s.pitch, s.yaw, 0))
  pass:cube(s.at, 1, conjugate(aboutY(s.yaw)))
  pass:cube(s.at, 1, turn(-s.yaw, 0, 1, 0))
  pass:cube(s.at, 1, turn(other.pitch, 1, 0, 0) * turn(other.yaw, 0, 1, 0))
end
