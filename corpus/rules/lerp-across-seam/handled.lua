local View = { yaw = 0, goalYaw = 0 }

function View:turn() self.goalYaw = self.goalYaw + 90 end

function View:ease()
  local gap = self.goalYaw - self.yaw
  if math.abs(gap) > 1 then
    self.yaw = self.yaw + gap * 0.1 -- want: lerp-across-seam hint
  else
    self.goalYaw = self.goalYaw % 360
    self.yaw = self.goalYaw
  end
end

function View.between(key, from, to, t)
  if key == "angle" then
    return from + ((to - from + 180) % 360 - 180) * t
  else
    return from + (to - from) * t
  end
end

return View
