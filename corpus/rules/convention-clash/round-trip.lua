-- profile: lovr
local turn = quaternion.angleaxis

local function rebuild(x, y, z)
  return turn(x, 1, 0, 0) * turn(y, 0, 1, 0) * turn(z, 0, 0, 1)
end

local function copy(q)
  local a, b, c = q:toeuler()
  return rebuild(a, b, c) -- want: convention-clash warning "took them from"
end

local function faithful(q)
  local a, b, c = q:toeuler()
  return quaternion.euler(a, b, c)
end

return { copy, faithful }
