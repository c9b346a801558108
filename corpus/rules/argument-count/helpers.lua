local function scale(v, s) return {x = v.x * s} end
local function twice(v, s) return scale(scale(v, s), s) end
local function damp(x, rate) return x * (rate or 0.5) end
local function checked(x, y)
  if not y then return x end
  return x + y
end
local function total(...)
  local sum = 0
  for _, v in ipairs({...}) do sum = sum + v.x end
  return sum
end
local function refresh() print("refreshed") end
local function pair() return {x = 1}, 2 end
local v = {x = 1}
print(scale(v)) -- want: argument-count "without its argument s"
print(twice(v)) -- want: argument-count "does arithmetic on s"
print(scale(2, v)) -- want: argument-count "is a number"
print(damp(1, 2, 3)) -- want: argument-count "ignores"
print(total(v, v, -1)) -- want: argument-count "indexes v"
print(math.floor(1.25, 1)) -- want: argument-count "math.floor takes 1 argument"
print(math.fmod(5)) -- want: argument-count
print(damp(1), checked(1), scale(pair()), total(), refresh(v), damp(1, 2, nil))
