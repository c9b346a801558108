-- profile: stormworks
require("Lib.Matrix")
function onTick() output.setNumber(1, first(1, 2)) end
