local Q = {}

function Q.pitch(q)
  return math.asin(2 * (q.w * q.x - q.y * q.z)) -- want: nan-domain warning
end

function Q.pitchAwayFromPoles(q)
  local sine = 2 * (q.w * q.x - q.y * q.z)
  if sine > 0.9999 then return math.pi / 2 elseif sine < -0.9999 then return -math.pi / 2 end
  return math.asin(sine)
end

function Q.apart(a, b)
  local d = math.abs(a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4])
  return 2 * math.acos(d) -- want: nan-domain warning
end

function Q.slerpAngle(a, b)
  local d = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w
  if d < 0 then d = -d end
  if d > 0.9995 then return 0 end
  return math.acos(d), math.sqrt(1 - d * d)
end

function Q.angle(q)
  return 2 * math.acos(q.w) -- want: nan-domain hint
end

function Q.angleAfterNormalising(q)
  if q.w > 1 or q.w < -1 then q = q:normalize() end
  return 2 * math.acos(q.w)
end

return Q
