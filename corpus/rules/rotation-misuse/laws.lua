-- profile: lovr
function Spread(points)
  local list, scratch = {}, lovr.math.newVec3()
  for i, point in ipairs(points) do
    list[i] = scratch:set(point):mul(2) -- want: rotation-misuse warning "same object"
  end
  for _, point in ipairs(points) do
    table.insert(list, lovr.math.newVec3():set(point))
  end
  return list
end

function Between(a, b, t)
  local angle = math.acos(math.min(1, math.max(-1, a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w)))
  local p, q = math.sin((1 - t) * angle) / math.sin(angle), math.sin(t * angle) / math.sin(angle)
  return { x = a.x * p + b.x * q, y = a.y * p + b.y * q, z = a.z * p + b.z * q, w = a.w * p + b.w * q } -- want: rotation-misuse warning "long way"
end
