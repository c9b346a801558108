-- profile: lovr
local rig = { x = 0, z = 5, turn = 0 }
local ball = { x = 0, z = 0 }

function lovr.update(dt)
  ball.x = ball.x + dt
  rig.x = rig.x + 0.5 * dt
  rig.turn = math.atan2(ball.x - rig.x, ball.z - rig.z)
end

function lovr.draw(pass)
  pass:setViewPose(1, rig.x, 1.7, rig.z, rig.turn, 0, 1, 0) -- want: camera-forward warning
end
