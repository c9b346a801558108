-- ipairs sees elements that are added or removed during the walk, and stops at nil, not at false.
local jobs = {3, 1}
for i, job in ipairs(jobs) do
  if job > 1 then table.insert(jobs, job - 1) end
  io.write(i, "=", job, " ")
end
print(#jobs)
local mines = {1, 2, 2, 3, 2, 2}
for i, mine in ipairs(mines) do
  if mine == 2 then table.remove(mines, i) end
end
print(table.concat(mines, " "))
local flags = {true, false, true}
for i, flag in ipairs(flags) do
  print(i, flag)
  flags = {}
end
local route = {"a", "b"}
table.insert(route, 1, "start")
table.insert(route, #route + 1, "end")
print(table.concat(route, ">", 2), (pcall(table.insert, route, 9, "far")), table.unpack(route, 3, 5))
