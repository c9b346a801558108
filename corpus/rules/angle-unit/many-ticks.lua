-- profile: stormworks
a, b, c, d, e, f = 0, 0, 0, 0, 0, 0

function onTick()
  output.setNumber(1, math.sin(f)) -- want: angle-unit warning
  f = e
  e = math.abs(d)
  d = -c
  if input.getBool(1) then c = b + 1 end
  b = math.max(a, -90)
  a = math.deg(math.asin(input.getNumber(1)))
end
