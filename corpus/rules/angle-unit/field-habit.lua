-- profile: love
local M = {}

function M.record(point, dx, dy) point.angle = math.deg(math.atan2(dy, dx)) end
function M.drawSign(point) love.graphics.rotate(point.angle) end -- want: angle-unit hint "a field of that name"

return M
