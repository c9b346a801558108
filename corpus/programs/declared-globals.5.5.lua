-- Lua 5.5: declarations of globals, named varargs, and floats that read back.
local count = "a local"
global print, ipairs, pcall, select, load, table, utf8, math, setmetatable, error
global<const> LIMIT, STEP = 3, 0.1
global count
count = 0

global function advance(by)
  count = count + by
  if count < LIMIT then return advance(by * 2) end
  return count
end
print(advance(STEP), 1 / 3, 2^53, 1e100, -0.0, STEP)

local function swapped(first, ...rest)
  rest[1], rest[rest.n] = rest[rest.n], rest[1]
  return first, rest.n, ...
end
print(swapped("a", 1, nil, 3))

local <const> low, high = 1, 2
for i = low, high do
  local i = i * 10
  print(i)
end

print(select(2, pcall(function() global LIMIT = 4 end)):match("global.*"))
for _, text in ipairs {
  "global x; y = 1", "global<const> *; y = 1", "for i = 1, 2 do i = 0 end", "global x <close>", "global = 1 return global",
} do
  local chunk, why = load(text, "=text")
  print(why or chunk())
end
print(#table.create(8), math.pow, utf8.offset("añb", 2))
print(pcall(error))
do local _ <close> = setmetatable({}, {__close = function(...) print(select("#", ...)) end}) end
