-- One component of a unit vector is never above 1, whoever makes the axis.
function Steepness(vec, ground)
  return math.acos(ground:normalized():dot(vec(0, 0, 1)))
end
