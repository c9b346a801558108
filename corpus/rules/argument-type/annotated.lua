---@param metres number
local function feet(metres) return metres * 3.28 end
---@param label string
local function show(label) print(label) end
print(feet({})) -- want: argument-type warning "it is declared here"
show(2) -- want: argument-type hint
print(feet(2))
