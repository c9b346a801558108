-- A module runs once, is shared by all who require it, and can be found by a computed name.
local counter = require("modules.counter")
local again = require("modules.counter")
print(counter == again, counter.add(2), again.add(0.5), loads)
for _, name in ipairs({"boat", "plane"}) do
  local craft = require("modules.craft." .. name)
  print(craft.name, craft.speed(2))
end
counter.add = function() return "replaced" end
print(require("modules.craft.boat").speed(1), package.loaded["modules.counter"] == counter)
print((pcall(require, "modules.absent")))
package.preload.virtual = function(name) return name .. " made" end
print((require("virtual")))
