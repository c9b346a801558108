local list, node = {2, 1}, arg
list[1] = list[2]
list[2] = list[1] -- want: lost-swap "list[1], list[2] = list[2], list[1]"
node.a = node.a.next
node.a.next = node.a
local kept
kept = node.b
node.b = kept
