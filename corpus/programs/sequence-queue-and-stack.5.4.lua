-- Arrays are used from zero, below zero, as a queue, and emptied by assigning nil.
local queue, head, tail = {}, 1, 0
local function push(v) tail = tail + 1 queue[tail] = v end
local function pushFront(v) head = head - 1 queue[head] = v end
local function pop()
  local v = queue[head]
  queue[head] = nil
  head = head + 1
  return v
end
push(1.5) push(2.5) pushFront(0.5) pushFront(-0.5)
print(#queue, queue[0], queue[-1], queue[3])
print(pop(), pop(), pop(), pop(), pop(), next(queue))
local stack = {10, 20, 30}
stack[#stack] = nil
print(#stack, stack[3], table.remove(stack), table.remove(stack), table.remove(stack), #stack)
local backwards = {}
for i = 4, 1, -1 do backwards[i] = i * i end
print(#backwards, table.concat(backwards, ","), backwards[1.5], backwards[2.0])
