-- profile: stormworks
function length(a, b)
  d = a * a + b * b
  return math.sqrt(d)
end
function sum(list)
  i, total = 1, 0
  while i <= #list do total, i = total + list[i], i + 1 end
  return total
end
function onTick()
  d = input.getNumber(1)
  output.setNumber(1, length(3, 4) + d) -- want: clobbered-global "declare d with local"
  d = input.getNumber(2)
  output.setNumber(2, d + length(3, 4))
  d = input.getNumber(3)
  if d > 0 then output.setNumber(3, length(3, 4)) else output.setNumber(3, d) end
  i = 1
  while i <= 3 do
    output.setNumber(4, sum({1, 2}))
    i = i + 1 -- want: clobbered-global
  end
end
