-- profile: lovr
local position, spin = lovr.math.newVec3(), lovr.math.newQuat()
local facing, drift = quaternion.identity, lovr.math.newVec3()

function lovr.update(dt)
  position:add(vec3(0, 0, -0.02)) -- want: frame-rate hint
  spin:mul(quat(0.01, 0, 1, 0)) -- want: frame-rate hint
  facing = facing:slerp(quaternion(lovr.headset.getOrientation()), 0.2) -- want: frame-rate hint
  drift:add(vec3(0, dt, 0))
  local ahead = vec3(position)
  ahead:add(vec3(0, 0, -1))
end

local scratch = lovr.math.newMat4()

function lovr.draw(pass)
  scratch:identity()
  scratch:rotate(0.5, 0, 1, 0)
  pass:translate(0, 0.5, 0)
  pass:text(position.label:sub(1, 1), scratch)
end
