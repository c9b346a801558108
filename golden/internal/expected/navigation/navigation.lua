-- Pure maths, as a Stormworks controller would have it.
pi = math.pi
pi2 = pi * 2

-- Wraps an angle into [-pi, pi).
function wrap(angle)
  return (angle + pi) % pi2 - pi
end

function clamp(x, low, high)
  return math.min(math.max(x, low), high)
end

function dot(a, b)
  return a.x * b.x + a.y * b.y + a.z * b.z
end

function cross(a, b)
  return {x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x}
end

-- Removes the part of v that lies along the unit vector n.
function flatten(v, n)
  local along = dot(v, n)
  return {x = v.x - n.x * along, y = v.y - n.y * along, z = v.z - n.z * along}
end

-- Gives the rudder that steers from one place towards another, and the distance.
function steer_to(from, to, heading)
  local east, north = to.x - from.x, to.y - from.y
  local distance = math.sqrt(east ^ 2 + north ^ 2)
  if distance < 5 then
    return 0, distance
  end
  return clamp(wrap(math.atan(east, north) - heading) * 2, -1, 1), distance
end
