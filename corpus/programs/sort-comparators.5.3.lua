-- Sorting mixes integers with floats, uses __lt, and passes on a comparator's error.
local mixed = {3, 1.5, -2, 2 ^ 53, 9007199254740993, 0.0, -math.huge}
table.sort(mixed)
print(table.concat(mixed, " "))
local words = {"pear", "Apple", "10", "9", "apple", "", "_x"}
table.sort(words, function(a, b) return a > b end)
print(table.concat(words, ","))
local Job = {__lt = function(a, b) return a.due < b.due end}
local jobs = {}
for i = 1, 9 do jobs[i] = setmetatable({due = i * 7 % 10}, Job) end
table.sort(jobs)
for _, job in ipairs(jobs) do io.write(job.due) end
print()
print((pcall(table.sort, {1, "2", 3})), pcall(table.sort, {2, 1}, function() error("no order", 0) end))
local weights, order = {0.5, 0.1, 0.9}, {1, 2, 3}
table.sort(order, function(a, b) return weights[a] < weights[b] and 0 or nil end)
print(table.unpack(order))
