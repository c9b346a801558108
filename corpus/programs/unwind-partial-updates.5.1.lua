-- Stores made before an error stay made, through nested pcalls, handlers and library callbacks.
local ship, steps = {x = 0, y = 0}, 0
local function move(dx, dy)
  steps = steps + 1
  ship.x = ship.x + dx
  ship.y = ship.y + dy
  steps = steps + 10
end
print(pcall(move, 1, 2))
print((pcall(move, 5)), ship.x, ship.y, steps)
print(pcall(function()
  local ok, err = pcall(error, {code = 4})
  error("code " .. err.code .. " " .. tostring(ok))
end))
print(xpcall(function() error("low", 0) end, function(err) steps = -1 return err .. "!", "dropped" end))
print(steps, pcall(string.gsub, "abc", ".", function(c) if c == "b" then error(c, 0) end end))
print(select("#", pcall(error)), pcall(assert, 1, 2, 3))
print(pcall(pcall, error, false))
