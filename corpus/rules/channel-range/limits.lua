-- profile: stormworks
local write, BASE = output.setNumber, 30
function onTick()
  write(BASE + 3, 1) -- want: channel-range "no channel 33"
  write(1, input.getNumber(0)) -- want: channel-range
  for i = 1, 9 do
    write(i, input.getNumber(i * 4)) -- want: channel-range "i = 9"
  end
  for i = 0, 3 do
    output.setBool(i, input.getBool(i)) -- want: channel-range "i = 0"
    write(i, 1)
  end
  for i = 0, 8 do
    if i > 0 then write(i, 1) end
  end
  for i = 1, 33, 3 do write(i + 1, 1) end
end
