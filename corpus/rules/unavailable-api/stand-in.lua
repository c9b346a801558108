-- profile: stormworks
input = {getNumber = function() return 1 end}
function onTick() print(input.getNumber(1)) end
onTick()
