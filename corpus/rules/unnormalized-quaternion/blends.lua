-- profile: lovr
local function mix(a, b, t) return a + (b - a) * t end

local function byHelper(pass, a, b, t)
  local q = { x = mix(a.x, b.x, t), y = mix(a.y, b.y, t), z = mix(a.z, b.z, t), w = mix(a.w, b.w, t) } -- want: unnormalized-quaternion warning
  pass:rotate(q)
end

local function unpacked(a, b, t)
  local ax, ay, az, aw = a:unpack()
  local bx, by, bz, bw = b:unpack()
  return quaternion.pack(mix(ax, bx, t), mix(ay, by, t), mix(az, bz, t), mix(aw, bw, t)) -- want: unnormalized-quaternion warning
end

local function inPlace(body, goal, dt)
  local q, k = body.rotation, 1 - math.exp(-dt)
  q.x = q.x + (goal.x - q.x) * k
  q.y = q.y + (goal.y - q.y) * k
  q.z = q.z + (goal.z - q.z) * k
  q.w = q.w + (goal.w - q.w) * k -- want: unnormalized-quaternion warning
end

local function plain(a, b, t)
  return { x = mix(a.x, b.x, t), y = mix(a.y, b.y, t), z = mix(a.z, b.z, t), w = mix(a.w, b.w, t) }
end

local function callerNormalises(pass, a, b, t)
  local q = plain(a, b, t)
  local n = math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w)
  if n > 0 then pass:rotate(quaternion.pack(q.x / n, q.y / n, q.z / n, q.w / n)) end
end

local function arc(a, b, t)
  local d = math.min(1, math.abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w))
  if d > 0.9995 then
    return quaternion.pack(mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t), mix(a.w, b.w, t))
  end
  return a:slerp(b, t)
end

local function rectangle(a, b, t)
  return { x = mix(a.x, b.x, t), y = mix(a.y, b.y, t), w = mix(a.w, b.w, t), h = mix(a.h, b.h, t) }
end

return { byHelper, unpacked, inPlace, callerNormalises, arc, rectangle }
