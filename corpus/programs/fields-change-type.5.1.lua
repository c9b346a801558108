-- A field holds a number, then false, then text, then a table, then nothing.
local door = {name = "aft", timer = 3}
local function describe(d)
  if d.timer == false then return "held" elseif d.timer == nil then return "gone" end
  return type(d.timer) == "table" and "until " .. d.timer.at or type(d.timer) .. " " .. d.timer
end
local changes = {
  function(d) d.timer = d.timer - 0.5 end,
  function(d) d.timer = false end,
  function(d) d.timer = "7" end,
  function(d) d.timer = d.timer + 1 end,
  function(d) d.timer = {at = d.timer} end,
  function(d) d.timer, d.name = nil, nil end,
}
for _, change in ipairs(changes) do
  change(door)
  print(describe(door), next(door) == nil)
end
