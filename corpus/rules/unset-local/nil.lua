local total, label, hook, count, later
local meant = nil
local ok, library
print(total + 1) -- want: unset-local error "never set"
print(label, meant) -- want: unset-local warning
if hook then hook() end -- want: unset-local hint
if ok then library.start() end -- want: unset-local hint
local function tick() count = count + 1 end -- want: unset-local error "still nil"
local function start() later = 1 end
start()
print(later + 1, tick)
