-- profile: dcs
local function column(points)
  local group = { name = "column", units = {} }
  for i, point in ipairs(points) do
    group.units[i] = { x = point.x, y = point.z, heading = 135 } -- want: angle-unit warning
  end
  coalition.addGroup(0, 2, group)
end

return column
