-- profile: lovr
local aim = {}

function aim.neither(d)
  local level = math.sqrt(d.x * d.x + d.z * d.z)
  return quaternion.euler(math.atan2(d.y, level), math.atan2(d.x, d.z), 0) -- want: camera-forward warning "neither end"
end

function aim.lookAt(from, to)
  local d = to - from
  return quaternion.euler(-math.asin(d.y / d:length()), math.atan2(d.x, d.z), 0) -- want: camera-forward hint
end

function aim.faceModel(d)
  return quaternion.euler(-math.atan2(d.y, math.sqrt(d.x ^ 2 + d.z ^ 2)), math.atan2(d.x, d.z), 0)
end

function aim.lookAlong(d)
  return quaternion.euler(math.atan2(d.y, math.sqrt(d.x ^ 2 + d.z ^ 2)), math.atan2(-d.x, -d.z), 0)
end

return aim
