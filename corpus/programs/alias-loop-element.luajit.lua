-- The loop variable of ipairs is the element itself, and a captured one outlives the list.
local wheels = {}
for i = 1, 3 do wheels[i] = {spin = i, hub = {x = i, y = 0}} end
local readers = {}
for i, wheel in ipairs(wheels) do
  local hub = wheel.hub
  wheel.spin = wheel.spin * 2
  readers[i] = function() return hub.x + hub.y, wheel.spin end
  wheel = {spin = -i, hub = hub}
  hub.y = 0.5
end
wheels[2].hub.x = 20
wheels[3].hub = {x = 30, y = 30}
for i = 1, 3 do print(wheels[i].spin, wheels[i].hub.y, readers[i]()) end
