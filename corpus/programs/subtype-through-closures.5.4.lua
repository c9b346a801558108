-- A number that may be an integer stays one through closures, wherever any of their callers can tell.
local function counter(step)
  local total = 0
  return function(times)
    local before = total
    total = total + step * times
    return before, total
  end
end
local function twice(f) return function(x) return f(f(x)) end end
local function bump(x) if x > 2 then return x + 0.5 end return x end

local quiet, shown = counter(0.5), counter(1.5)
for i = 1, 2 do
  print(string.format("%.2f %.2f", quiet(i)))
  local before, after = shown(i)
  print(math.type(before), after / 2)
end
local steps = {twice(bump), bump, twice(twice(bump))}
for _, step in ipairs(steps) do
  print(step(1), step(3), math.sqrt(step(4)))
end
