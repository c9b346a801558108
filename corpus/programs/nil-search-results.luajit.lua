-- A search that finds nothing gives nil, not zero, and a local that was never set stays nil.
local function firstAbove(list, limit)
  for i = 1, #list do
    if list[i] > limit then return i, list[i] end
  end
end
local function smallest(list)
  local best
  for _, v in ipairs(list) do
    if not best or v < best then best = v end
  end
  return best
end
local depths = {0, -2, 4}
print(firstAbove(depths, -1))
print(firstAbove(depths, 9))
print(smallest(depths), smallest({0}), smallest({}), smallest({}) == 0, depths[0], depths[4], depths[1.5])
local chain
for i = 1, 3 do chain = {value = i, rest = chain} end
print(chain.rest.rest.value, chain.rest.rest.rest, (pcall(function() return chain.rest.rest.rest.value end)))
