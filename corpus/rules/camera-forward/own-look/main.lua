-- profile: lovr
local look = require("look")
local p, q = { 0, 2, 5 }, { 3, 1, -2 }

function lovr.update(dt)
  p[1], q[3] = p[1] + dt, q[3] - dt
end

function lovr.draw(pass)
  pass:setViewPose(1, p, look.along(q[1] - p[1], q[2] - p[2], q[3] - p[3])) -- want: camera-forward warning
end
