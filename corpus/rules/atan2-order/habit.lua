-- profile: love
local M = {}

function M.aim(gun, dx, dy) gun.aim = math.atan2(dy, dx) end
function M.roll(ball) ball.spin = math.atan2(ball.vy, ball.vx) end
function M.face(mob, dx, dy) mob.look = math.atan2(dx, dy) end -- want: atan2-order hint "all the other"

return M
