-- profile: lovr
local player = { position = vector(0, 0, 0), yaw = 0 }

local function reticle()
  local head = quaternion(lovr.headset.getOrientation())
  local forward = head * vector(0, 0, 1) -- want: camera-forward warning "out of its back"
  return vector(lovr.headset.getPosition()) + forward * 2
end

local function dropPoint()
  local x, y, z, angle, ax, ay, az = lovr.headset.getPose("head")
  return vector(x, y, z) + quaternion(angle, ax, ay, az) * vector(0, 0, -2)
end

local function satchel()
  local behind = quaternion(lovr.headset.getOrientation()) * vector(0, 0, 1)
  return vector(lovr.headset.getPosition()) + behind * 0.3
end

function lovr.update(dt)
  player.yaw = player.yaw + dt
  local ahead = vector(math.sin(player.yaw), 0, math.cos(player.yaw)) -- want: camera-forward warning
  player.position = player.position + ahead * dt
end

function lovr.draw(pass)
  pass:setViewPose(1, player.position, quaternion.angleaxis(player.yaw, 0, 1, 0))
  pass:sphere(reticle(), 0.1)
  pass:sphere(dropPoint(), 0.1)
  pass:sphere(satchel(), 0.1)
end
