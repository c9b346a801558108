-- profile: roblox
local M = {}

function M.new() return { AngularSpeed = 120 } end
function M.step(fan, dt) return CFrame.Angles(0, math.rad(fan.AngularSpeed) * dt, 0) end

return M
