-- profile: lovr
local eye, centre = vec3(1, 2, 3), vec3(0, 0, 0)

function lovr.draw(pass)
  local m = mat4():lookAt(eye, centre)
  pass:setViewPose(1, m) -- want: frame-mismatch warning
  pass:setViewPose(1, m, true)
  pass:setViewPose(1, mat4():target(eye, centre), true) -- want: frame-mismatch warning
  pass:cube(m) -- want: frame-mismatch warning
  pass:cube(mat4(m):invert())
  m:invert()
  pass:cube(m)
end

-- A view matrix moves the whole scene in front of a camera.
function lovr.mirror(pass)
  pass:transform(mat4():lookAt(eye, centre))
  pass:sphere(0, 0, 0, 1)
end
