local function area(width, height, _unit) return width * width end -- want: unused-parameter hint "height"
local function handler(event, detail) print(event) end
print(area(2, 3, "m"), handler)
