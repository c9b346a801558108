local T = {}

function T.elbow(upper, lower, reach)
  return math.acos((upper ^ 2 + lower ^ 2 - reach ^ 2) / (2 * upper * lower)) -- want: nan-domain hint
end

function T.elbowWithinReach(upper, lower, reach)
  reach = math.min(reach, upper + lower)
  return math.acos((upper ^ 2 + lower ^ 2 - reach ^ 2) / (2 * upper * lower)) -- want: nan-domain warning
end

function T.arc(latA, lonA, latB, lonB)
  local a, b = math.rad(latA), math.rad(latB)
  return math.acos(math.sin(a) * math.sin(b) + math.cos(a) * math.cos(b) * math.cos(math.rad(lonB - lonA))) -- want: nan-domain warning
end

function T.haversine(latA, lonA, latB, lonB)
  local h = math.sin(math.rad(latB - latA) / 2) ^ 2
    + math.cos(math.rad(latA)) * math.cos(math.rad(latB)) * math.sin(math.rad(lonB - lonA) / 2) ^ 2
  return 2 * math.asin(math.sqrt(h)), math.sqrt(1 - h)
end

function T.groundRange(slant, height)
  return math.sqrt(slant ^ 2 - height ^ 2) -- want: nan-domain hint
end

function T.launchAngle(range, speed)
  return math.asin(9.81 * range / speed ^ 2) / 2 -- want: nan-domain hint
end

-- Some numbers make any formula come out at 1, but this one is no triangle.
function T.climb(top, bottom, path)
  return math.asin((top - bottom + path.lift) / path.length) -- want: nan-domain hint
end

function T.root(a, b, c)
  local discriminant = b * b - 4 * a * c
  if discriminant < 0 then return nil end
  return (-b + math.sqrt(discriminant)) / (2 * a)
end

function T.plain(t, x, y)
  return math.acos(t), math.sqrt(1 - math.sin(t) ^ 2), math.sqrt((x - y) ^ 2 + (t - 1) * (t - 1)), math.sqrt(1 - math.random())
end

return T
