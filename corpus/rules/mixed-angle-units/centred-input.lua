-- profile: stormworks
function onTick()
  local mastAngle = input.getNumber(1) + 180 -- want: mixed-angle-units hint
  local hullAngle = input.getNumber(2) * 360 + 180
  local depth = input.getNumber(3) + 180
  output.setNumber(1, mastAngle)
  output.setNumber(2, hullAngle)
  output.setNumber(3, depth)
end
