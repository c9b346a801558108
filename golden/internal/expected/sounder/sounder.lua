-- A depth sounder that smooths its reading, and warns of shallow water.
local number = input.getNumber
local depth = 0.0

function onTick()
  depth = depth + (input.getNumber(1) - depth) * 0.5
  output.setNumber(1, depth)
  output.setBool(1, input.getBool(1) and depth < number(2))
  local x, y = map.mapToScreen(0, 0, 1, 100, 100, depth, 250)
  output.setNumber(2, x + y)
end

function onDraw()
  screen.drawText(1, 1, string.format("%.1f %s", depth, property.getText("Unit")))
end
