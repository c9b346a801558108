-- All of an assignment's values and targets are worked out before any is stored.
local a, b, c = 1, 2.5, "x"
a, b, c = b, c, a
print(a, b, c)
local i, t = 1, {10, 20, 30}
i, t[i] = i + 1, 99
t[i], i = 77, i + 1
print(i, table.concat(t, " "))
local p = {x = 1.0, y = 2.0}
p.x, p.y = p.x * 0.5 - p.y, p.x + p.y * 0.5
p = {x = p.y, y = p.x}
print(p.x, p.y)
local first = {}
local node = first
node, node.next = {name = "second"}, "linked"
print(first.next, node.next)
local function noisy(v) io.write(v, " ") return v end
local m, n = noisy(1), noisy(2), noisy(3)
m, n = noisy(4)
print(m, n)
