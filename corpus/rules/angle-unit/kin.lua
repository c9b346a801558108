local rig = {}

function rig.halves(yaw, pitch, roll)
  return math.sin(math.rad(yaw) / 2), math.sin(pitch / 2), math.sin(math.rad(roll) / 2) -- want: angle-unit
end

function rig.split(m)
  return math.deg(math.atan2(m.a, m.b)), math.atan2(m.c, m.d), math.deg(math.atan2(m.e, m.f)) -- want: angle-unit warning
end

return rig
