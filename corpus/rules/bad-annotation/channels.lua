-- profile: stormworks
---@channel input 17 turns anticlockwise # the compass
---@channel input 4..6 radians
---@channel input 33 turns -- want: bad-annotation "from 1 to 32"
---@channel 3 turns -- want: bad-annotation "expected input or output"
---@channel output 1 degres -- want: bad-annotation "degres"
---@param unknown table<string,
function onTick() end
