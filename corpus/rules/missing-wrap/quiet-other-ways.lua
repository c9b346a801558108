local Nav = {}

local function bearingOf(p) return math.deg(math.atan(p.x, p.y)) % 360 end

function Nav.rudder(goal, nose)
  local gap = bearingOf(goal) - bearingOf(nose)
  local side, size = gap > 0 and 1 or -1, math.abs(gap)
  if size > 180 then side, size = -side, 360 - size end
  return side * size
end

function Nav.order(buoys)
  table.sort(buoys, function(a, b) return bearingOf(a) - bearingOf(b) < 0 end)
end

function Nav.widestGap(buoys)
  local bearings, widest = {}, 0
  for i, buoy in ipairs(buoys) do bearings[i] = bearingOf(buoy) end
  table.sort(bearings)
  for i = 2, #bearings do
    if bearings[i] - bearings[i - 1] > widest then widest = bearings[i] - bearings[i - 1] end
  end
  return widest
end

return Nav
