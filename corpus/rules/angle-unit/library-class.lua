-- profile: roblox
local Panel = require(script.Parent.Panel)
local menu = Panel.new()
menu.FieldOfView = math.rad(40)
