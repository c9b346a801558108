-- profile: stormworks
function map(x, low, high) return low + x * (high - low) end -- want: overwritten-api hint
local function add(table, item) table.insert(table, item) end -- want: overwritten-api "hides the library"
function onTick()
  type = input.getNumber(1) -- want: overwritten-api warning "still needed"
  add({}, type(map(1, 2, 3)))
end
