-- profile: stormworks
function change(now, before) return now - before end
function remember(value) kept = value end
function readSensors() depth = input.getNumber(2) end
function onTick()
  local height = input.getNumber(1)
  readSensors()
  steady = steady or height
  output.setNumber(1, height - last + depth + steady) -- want: nil-on-first-tick "last is not set until here"
  output.setNumber(2, change(height, older)) -- want: nil-on-first-tick "does arithmetic on before"
  output.setNumber(3, kept * 2) -- want: nil-on-first-tick
  if height > 5 then
    climbs = climbs + 1 -- want: nil-on-first-tick
  end
  last, older = height, height
  remember(height)
end
