-- profile: stormworks
x, y = 0
tau = pi * 2 -- want: nil-on-first-tick
pi = math.pi
function onTick()
  x, y = x + 1, y + tau -- want: nil-on-first-tick "y is still nil"
end
