-- gimbal's definition of controlMath, whose own source is not public.
-- Right-handed, +Y up, radians. A body's nose is +Z, and a camera looks along -Z.
-- Vectors and quaternions may have the keys x, y, z, w or 1 to 4.

local M = {}

local atan2 = math.atan2 or math.atan
local TURN = 2 * math.pi

local function vectorParts(v)
  if v.x then
    return v.x, v.y, v.z
  end
  return v[1], v[2], v[3]
end

local function quaternionParts(q)
  if q.x then
    return q.x, q.y, q.z, q.w
  end
  return q[1], q[2], q[3], q[4]
end

-- Moves value toward target by at most rate. A negative rate counts as 0.
function M.approach(value, target, rate)
  local step = math.max(rate, 0.0)
  if math.abs(target - value) <= step then
    return target
  elseif target < value then
    return value - step
  end
  return value + step
end

-- The share of the gap to close in dt, for a time constant in seconds.
function M.lag(dt, seconds)
  if seconds <= 0 then
    return 1.0
  elseif dt <= 0 then
    return 0.0
  end
  return 1 - math.exp(-dt / seconds)
end

-- The shortest turn, in (-pi, pi].
function M.angleTo(from, to)
  local turn = (to - from) % TURN
  if turn > math.pi then
    return turn - TURN
  end
  return turn
end

local function product(a, b)
  local ax, ay, az, aw = quaternionParts(a)
  local bx, by, bz, bw = quaternionParts(b)
  return {
    x = aw * bx + ax * bw + ay * bz - az * by,
    y = aw * by + ay * bw + az * bx - ax * bz,
    z = aw * bz + az * bw + ax * by - ay * bx,
    w = aw * bw - ax * bx - ay * by - az * bz,
  }
end

local function qmul(a, b, ...)
  if a == nil then
    return {x = 0.0, y = 0.0, z = 0.0, w = 1.0}
  elseif b == nil then
    local x, y, z, w = quaternionParts(a)
    return {x = x, y = y, z = z, w = w}
  elseif select("#", ...) == 0 then
    return product(a, b)
  end
  return qmul(product(a, b), ...)
end

-- The Hamilton product of any number of quaternions. The last acts first.
M.qmul = qmul

-- Yaw about world +Y, then pitch, which climbs when positive, then roll about the nose.
function M.yawPitchRoll(yaw, pitch, roll)
  local sy, cy = math.sin(yaw * 0.5), math.cos(yaw * 0.5)
  local sp, cp = math.sin(pitch * 0.5), math.cos(pitch * 0.5)
  local sr, cr = math.sin(roll * 0.5), math.cos(roll * 0.5)
  local x, y, z, w = -cy * sp, sy * cp, sy * sp, cy * cp
  return {x = x * cr + y * sr, y = y * cr - x * sr, z = z * cr + w * sr, w = w * cr - z * sr}
end

-- Sends -Z along the direction, with the up vector of a body that flies that way with that roll.
function M.lookRotation(dx, dy, dz, roll)
  local heading = 0.0
  if dx ~= 0 or dz ~= 0 then
    heading = atan2(dx, dz)
  elseif dy == 0 then
    return {x = 0.0, y = 0.0, z = 0.0, w = 1.0}
  end
  local elevation = atan2(dy, math.sqrt(dx * dx + dz * dz))
  return M.yawPitchRoll(heading + math.pi, -elevation, -(roll or 0.0))
end

local function turn(qx, qy, qz, qw, x, y, z)
  local tx, ty, tz = 2 * (qy * z - qz * y), 2 * (qz * x - qx * z), 2 * (qx * y - qy * x)
  return x + qw * tx + (qy * tz - qz * ty), y + qw * ty + (qz * tx - qx * tz), z + qw * tz + (qx * ty - qy * tx)
end

function M.rotate(q, x, y, z)
  local qx, qy, qz, qw = quaternionParts(q)
  return turn(qx, qy, qz, qw, x, y, z)
end

-- Where a sphere sits in the frame of a camera {position, rotation} with a vertical field of view.
function M.framing(camera, fovDeg, x, y, z, radius)
  local px, py, pz = vectorParts(camera.position or camera[1])
  local qx, qy, qz, qw = quaternionParts(camera.rotation or camera[2])
  local _, up, back = turn(-qx, -qy, -qz, qw, x - px, y - py, z - pz)
  if back >= 0 then
    return {screenY = 0.0, fill = 0.0, behind = true}
  end
  local halfHeight = -back * math.tan(math.rad(fovDeg) * 0.5)
  return {screenY = up / halfHeight, fill = radius / halfHeight, behind = false}
end

return M
