-- profile: gmod
-- Its size alone tells how nearly two players face each other.
function GM:AreFacing(a, b)
  local apart = (a:EyeAngles().y - b:EyeAngles().y) % 360
  return math.abs(apart - 180) < 30 -- want: wrong-wrap hint
end
