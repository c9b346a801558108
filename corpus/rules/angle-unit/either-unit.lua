local M = {}

function M.turnsToRad(turns) return (1 - turns) % 1 * 2 * math.pi end

-- The test is there to tell degrees from radians.
function M.view(left, right)
  local l, r = math.atan(left), right
  if math.max(math.abs(l), math.abs(r)) > math.pi then
    l, r = l * math.pi / 180, r * math.pi / 180 -- want: angle-unit hint
  end
  return l, r
end

return M
