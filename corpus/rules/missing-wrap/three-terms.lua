-- profile: love
local function steer(ship, goal, mount)
  local bearing = math.atan2(goal.y - ship.y, goal.x - ship.x)
  local course = math.atan2(ship.vy, ship.vx)
  local rest = math.atan2(mount.y, mount.x)
  return math.max(-1, math.min(1, bearing - rest - course)) -- want: missing-wrap warning
end

return steer
