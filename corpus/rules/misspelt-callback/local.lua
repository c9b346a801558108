-- profile: stormworks
local function onTick() output.setBool(1, true) end -- want: misspelt-callback "local function"
