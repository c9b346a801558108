-- profile: dcs
local function trueHeading(nose, here, pole)
  return math.atan2(nose.z, nose.x) + math.atan2(pole.z - here.z, pole.x - here.x)
end

return trueHeading
