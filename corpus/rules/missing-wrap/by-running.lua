-- profile: fivem
local M = {}

-- The far end of the test should be 310.
function M.isAcross(a, b)
  local apart = math.abs(GetEntityHeading(a) - GetEntityHeading(b)) -- want: missing-wrap warning
  return apart > 50 and (apart < 130 or apart > 230)
end

function M.isAcrossMirrored(a, b)
  local apart = math.abs(GetEntityHeading(a) - GetEntityHeading(b))
  return apart > 50 and (apart < 130 or apart > 230) and apart < 310
end

-- 300 does not mirror 30.
function M.isAlong(a, b)
  local apart = math.abs(GetEntityHeading(a) - GetEntityHeading(b)) -- want: missing-wrap warning
  return apart < 30 or apart > 300
end

function M.follow(a, b)
  if math.abs(GetEntityHeading(a) - GetEntityHeading(b)) > 2 then -- want: missing-wrap hint
    SetEntityHeading(a, GetEntityHeading(b))
  end
end

function M.blend(a, b)
  local from, to = GetEntityHeading(a), GetEntityHeading(b)
  local extra = to - from < -180 and 360 or to - from > 180 and -360 or 0
  return (to + extra - from) * 0.1
end

return M
