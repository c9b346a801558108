-- Sums start as integers and become floats only if a float is ever added.
local function total(list)
  local sum = 0
  for i = 1, #list do sum = sum + list[i] end
  return sum
end
print(total({}), total({1, 2}), total({1, 2.0}), total({0.5, 0.5}), total({9007199254740992, 1}))
local function bounce(times)
  local height = 8
  for _ = 1, times do height = height / 2 end
  return height
end
print(bounce(0), bounce(1), "h" .. bounce(0) .. "/" .. bounce(3))
local state = {x = 0, v = 1}
local function step(dt) state.x = state.x + state.v * dt end
step(2) print(state.x, ({"a", "b"})[state.x])
step(0.0) print(state.x, ({"a", "b"})[state.x], state.x // 1, state.x % 2)
