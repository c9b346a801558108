-- profile: roblox
local Shapes = require(script.Shapes)
local sample = {radius = 1}
export type Disc = Shapes.Shape & typeof(sample)
