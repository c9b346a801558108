-- With NaN, "not less" is not "greater or equal", and loops and searches take other paths.
local function verdicts(a, b)
  print(a < b, not (a >= b), a > b, not (a <= b), a == b, a ~= b, not (a < b) and "keep" or "swap")
end
local function sign(x) if x > 0 then return 1 elseif x == 0 then return 0 else return -1 end end
local function nearest(list)
  local best, at = math.huge, nil
  for i, d in ipairs(list) do if not (d >= best) then best, at = d, i end end
  return at
end
local undefined = math.huge - math.huge
verdicts(undefined, 1.0) verdicts(1, undefined) verdicts(undefined, undefined) verdicts(1, 2.0)
print(sign(undefined), nearest({3.0, undefined, 5.0}), undefined and "truthy", undefined - undefined == 0)
local rounds = 0
repeat rounds = rounds + 1 until undefined > 0 or rounds == 3
while undefined <= 0 do rounds = 100 break end
print(rounds, (pcall(string.format, "%d", undefined)), math.tointeger(undefined), math.floor(math.huge))
