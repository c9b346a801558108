-- profile: lovr
local door = { hinge = quaternion.identity }

local function tilt(q, amount)
  q.x = q.x + amount -- want: rotation-misuse
  return q
end

local function isClosed(q)
  return q == quaternion.identity -- want: rotation-misuse warning
end

local function same(a, b) return a == b end -- want: rotation-misuse warning

function lovr.update(dt)
  door.hinge = tilt(door.hinge * quaternion.angleaxis(dt, 0, 1, 0), dt)
  local v = vector(1, 2, 3) * door.hinge -- want: rotation-misuse error "fixed:"
  v:normalize() -- want: rotation-misuse warning "v = v:normalize()"
  local zero = vector.zero
  zero.y = 1 -- want: rotation-misuse error "whole program"
  local old = vec3(1, 2, 3)
  old:normalize()
  old.y = 2
  print(isClosed(door.hinge), same(door.hinge, quaternion.euler(0, 0, 0)), door.hinge == nil)
end
