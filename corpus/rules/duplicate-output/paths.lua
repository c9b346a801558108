-- profile: stormworks
local set = output.setNumber
function onTick()
  local a, b = input.getNumber(1), input.getNumber(2)
  set(1, a)
  output.setBool(1, a > b)
  set(1, b) -- want: duplicate-output warning
  set(2, a)
  if a > b then set(2, b) end
  if a > 0 then set(3, a) else set(3, b) end
  if a > 1 then set(4, a) end
  set(4, b) -- want: duplicate-output warning
  set(5, a)
  if b > 1 then return end
  set(5, b)
end
