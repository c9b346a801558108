-- A global that is assigned once is still nil until that line runs.
function scaled(x) return x * (GAIN or 1) end
function strict(x) return x * GAIN end
print(scaled(3), (pcall(strict, 3)), type(later), (pcall(function() return later() end)))
GAIN = 2.5
function later() return "ready" end
print(scaled(3), strict(3), later())
if scaled(1) > 10 then MODE = "fast" end
function onTick()
  ticks = (ticks or 0) + 1
  local change = previous and ticks * 1.5 - previous
  previous = ticks * 1.5
  return ticks, change, MODE
end
print(onTick())
print(onTick())
