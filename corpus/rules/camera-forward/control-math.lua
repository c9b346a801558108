-- profile: locust
local M = require("locust.control.controlMath")
local shots = {}

function shots.chase(camera, swarm)
  local heading = math.atan2(swarm.vx, swarm.vz)
  camera.position = { x = swarm.x - math.sin(heading) * 14, y = swarm.y + 4, z = swarm.z - math.cos(heading) * 14 }
  camera.rotation = M.yawPitchRoll(heading, 0, 0) -- want: camera-forward warning
end

function shots.cockpit(camera, flyer)
  camera.position = flyer.position
  camera.rotation = M.yawPitchRoll(flyer.yaw, flyer.pitch, flyer.roll) -- want: camera-forward warning "like a body"
end

function shots.negated(camera, target)
  local p = camera.position
  camera.rotation = M.lookRotation(p.x - target.x, p.y - target.y, p.z - target.z, 0) -- want: camera-forward warning
end

function shots.literal(from, to)
  local shot = { position = from, rotation = M.yawPitchRoll(math.atan2(to.x - from.x, to.z - from.z), 0, 0) } -- want: camera-forward warning
  return M.framing(shot, 60, to.x, to.y, to.z, 2)
end

function shots.dolly(camera, step)
  local fx, fy, fz = M.rotate(camera.rotation, 0, 0, 1) -- want: camera-forward warning
  local p = camera.position
  p.x, p.y, p.z = p.x + fx * step, p.y + fy * step, p.z + fz * step
end

function shots.isVisible(camera, point)
  local x, y, z = M.rotate(camera.rotation, 0, 0, 1) -- want: camera-forward warning
  local p = camera.position
  return (point.x - p.x) * x + (point.y - p.y) * y + (point.z - p.z) * z > 0
end

function shots.marker(camera, range)
  local x, y, z = M.rotate(camera.rotation, 0, 0, range) -- want: camera-forward warning
  return { x = camera.position.x + x, y = camera.position.y + y, z = camera.position.z + z }
end

function shots.boom(camera, centre)
  local x, y, z = M.rotate(camera.rotation, 0, 0, 12)
  camera.position = { x = centre.x + x, y = centre.y + y, z = centre.z + z }
end

function shots.steer(member, goal)
  member.rotation = M.yawPitchRoll(math.atan2(goal.x - member.x, goal.z - member.z), 0, 0)
  local fx, fy, fz = M.rotate(member.rotation, 0, 0, 1)
  member.x, member.y, member.z = member.x + fx, member.y + fy, member.z + fz
end

return shots
