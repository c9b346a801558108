-- profile: roblox
local Lens = {}
Lens.__index = Lens

function Lens.new() return setmetatable({ FieldOfView = math.rad(60) }, Lens) end
function Lens:zoom() self.FieldOfView = math.rad(30) end
function Lens:height() return math.tan(self.FieldOfView / 2) end

return Lens
