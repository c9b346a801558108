-- Generators yield from nested calls, share globals with their caller, and die of errors.
local function leaves(node)
  if type(node) ~= "table" then return coroutine.yield(node) end
  for _, child in ipairs(node) do leaves(child) end
end
for leaf in coroutine.wrap(function() leaves({1, {2, {3}}, {}, "four"}) end) do io.write(leaf, " ") end
print()
function blink()
  phase = 1
  coroutine.yield()
  return phase + 1
end
local co = coroutine.create(blink)
print(coroutine.resume(co))
phase = 10
print(coroutine.resume(co))
print(coroutine.resume(co))
local failing = coroutine.wrap(function(a, b) error({sum = a + b + select("#", coroutine.yield(nil, nil))}) end)
print(failing(1, 2))
print(select(2, pcall(failing, nil, nil, nil)).sum, (pcall(failing)), coroutine.running())
