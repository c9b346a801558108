-- A field that a table never has, with a fallback, in the header of a branch and of each kind of loop.
local point = {x = unset, y = unset}
local function check(fallback, p)
  if 1 == (p.w or fallback) then print("one") else print("other") end
  local rounds = 0
  while rounds < (p.w or fallback) do rounds = rounds + 1 end
  for i = (p.w or fallback), 3, (p.w or fallback) do print(i, rounds) end
end
check(1.5, point)
