-- profile: stormworks
local function speed(x, y)
  return square(x) + square(y) -- want: undefined-name error "seen only by the code below"
end
local function square(x) return x * x end
function onTick()
  output.setNumber(1, speed(input.getNumber(1), 2) + square(3))
end
