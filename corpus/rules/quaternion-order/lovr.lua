-- profile: lovr
local function saved()
  local _, _, _, a, b, c, d = lovr.headset.getPose("head")
  return { a, b, c, d }
end

local function halfAngle(yaw)
  return quaternion.pack(math.cos(yaw / 2), 0, math.sin(yaw / 2), 0) -- want: quaternion-order warning "fixed:"
end

function lovr.draw(pass)
  local q = quaternion.euler(0, lovr.timer.getTime(), 0)
  pass:rotate(q:unpack()) -- want: quaternion-order warning
  pass:rotate(q:toangleaxis())
  pass:rotate(q.x, q.y, q.z, q.w) -- want: quaternion-order warning
  pass:rotate(quaternion.pack(q.w, q.x, q.y, q.z)) -- want: quaternion-order warning
  pass:rotate(quaternion.pack(math.pi / 2, 0, 1, 0)) -- want: quaternion-order warning "quaternion.angleaxis"
  pass:rotate(quaternion(0, 0.7071, 0, 0.7071)) -- want: quaternion-order warning "quaternion.pack"
  pass:rotate(quaternion(0, 0, 0, 1))
  pass:rotate(quaternion(0, 0, 1, 0))
  pass:rotate(0, 0, 0, 0)
  pass:rotate(0.5, 0.6, 0.6, 0)
  pass:rotate(quaternion.pack(0, 0.7071, 0, 0.7071))
  pass:rotate(quaternion.pack(0, 1, 0, 0))
  pass:rotate(quaternion.pack(1, 0, 0, 0)) -- want: quaternion-order warning
  local upsideDown = quaternion.pack(1, 0, 0, 0)
  pass:rotate(upsideDown)
  pass:rotate(saved()) -- want: quaternion-order warning
  pass:rotate(unpack(saved()))
  pass:rotate(quaternion.pack(unpack(saved()))) -- want: quaternion-order warning
  pass:rotate(halfAngle(lovr.timer.getTime()))
  pass:rotate({ q.w, q.x, q.y, q.z }) -- want: quaternion-order warning
  pass:rotate({ q.x, q.y, q.z, q.w })
end
