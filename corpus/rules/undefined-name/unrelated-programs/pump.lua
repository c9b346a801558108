-- profile: stormworks
function limit(x) return math.min(x, 1) end
function onTick() output.setNumber(1, limit(input.getNumber(1))) end
