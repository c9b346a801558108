-- A list that the script goes on changing is handed out as itself, not as a copy.
local M = {}
local samples, limits, offsets = { 0.5, 1.5 }, { 1.0, 2.0 }, { [0] = 0.25, 0.75 }

function M.samples() return samples end
function M.limits() return limits end
function M.offsets() return offsets end
function M.scale(k) samples[1] = samples[1] * k end
function M.record(x) samples[#samples + 1] = x * 1 end

return M
