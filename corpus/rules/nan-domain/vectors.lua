local V = {}

function V.dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
function V.size(a) return math.sqrt(V.dot(a, a)) end
function V.unit(a)
  local size = V.size(a)
  if size == 0 then return a end
  return { x = a.x / size, y = a.y / size, z = a.z / size }
end

function V.between(a, b)
  return math.acos(V.dot(a, b) / (V.size(a) * V.size(b))) -- want: nan-domain warning "1.0000000000000002"
end

function V.betweenUnits(a, b)
  return math.acos(V.dot(V.unit(a), V.unit(b))) -- want: nan-domain warning "fixed: return math.acos(math.min(math.max(V.dot(V.unit(a), V.unit(b)), -1), 1))"
end

function V.offBoresight(nose, own, target)
  local dx, dy = target.x - own.x, target.y - own.y
  local along = (dx * nose.x + dy * nose.y) / math.sqrt(dx ^ 2 + dy ^ 2) / math.sqrt(nose.x ^ 2 + nose.y ^ 2)
  return math.deg(math.acos(along)) -- want: nan-domain warning
end

function V.ofUnits(ax, ay, bx, by)
  return math.acos(ax * bx + ay * by) -- want: nan-domain warning "0.7071067811865476"
end

function V.ofObjects(a, b)
  return math.acos(a:dot(b) / (a:len() * b:len())) -- want: nan-domain warning
end

function V.oneSided(a, b)
  local c = V.dot(V.unit(a), V.unit(b))
  return math.acos(math.min(c, 1)) -- want: nan-domain warning "-1.0000000000000002"
end

-- A component over its own vector's length never passes 1, even after rounding.
function V.elevation(a)
  return math.asin(a.y / V.size(a))
end

function V.fromUp(a)
  return math.acos(V.dot(a, { x = 0, y = 1, z = 0 }))
end

function V.guarded(a, b)
  local c = V.dot(a, b)
  if math.abs(c) >= 1 then return 0 end
  return math.acos(c)
end

function V.checkedAfter(a, b)
  local angle = math.acos(V.dot(a, b))
  if angle ~= angle then return 0 end
  return angle
end

return V
