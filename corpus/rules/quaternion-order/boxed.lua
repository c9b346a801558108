-- profile: lovr
function lovr.draw(pass)
  local kept = lovr.math.newVec4(lovr.headset.getOrientation("left"))
  pass:rotate(kept.x, kept.y, kept.z, kept.w)
end
