-- "and" and "or" give one of their operands, cut to one value; zero and empty text are true.
local function pair() return 1, 2 end
local function choose(flag, a, b) return flag and a or b end
local function option(v) v = v or 5 return v end
print(true and pair())
print(choose(true, false, "fallback"), choose(true, 0, 1), choose(0, "zero", "no"), choose("", "empty", "no"))
print(option(0), option(false), option(), nil and 1, false and 1, nil or false, false or nil)
local function positive(x) return x > 0 and x end
print(positive(2), positive(-2), positive(-2) == nil, not positive(-2), not not positive(3))
