local unread = 1 -- want: unused-local hint
local function idle() end -- want: unused-local hint
local _spare = 2
local overwritten = 1 -- want: unused-local hint
overwritten = 2
local ok, message = pcall(print)
for index in ipairs({}) do print(message, function(ignored) end) end
