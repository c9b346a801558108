-- Code that is made at run time shares the globals, and gets what it is given.
gain = 2
local function formula(text, env) return assert(load("return " .. text, "=formula", "t", env or _G)) end

print(formula("gain * ...")(21))
print(formula("x + y", {x = 1, y = 2})())
formula("(function() gain = gain + 0.5 end)()")()
print(gain * 2)

local point = {x = 3, y = 4}
formula("rawset(..., 'x', 'moved')")(point)
print(point.x, point.y)
print(pcall(formula("missing.field")))

local pieces, i = {"local a, b = ... ", "return a ", ".. b"}, 0
print(load(function() i = i + 1 return pieces[i] end)("con", "cat"))

local counter = formula("(function() local n = 0 return function() n = n + 1 return n end end)()")()
print(counter(), debug.setupvalue(counter, 1, 10), counter(), debug.getupvalue(counter, 1))
local resume = coroutine.wrap(formula("coroutine.yield(...) + 1"))
print(resume("out"), resume(1))

local info = debug.getinfo(formula("function(a, b, ...)\nend")(), "Su")
print(info.what, info.linedefined, info.lastlinedefined, info.nparams, info.isvararg, info.nups)

local function log(message)
  local caller = debug.getinfo(2, "Sln")
  print(caller.short_src:match("[^/]*$"), caller.currentline, caller.name, message)
end
local function launch()
  log("away")
  return 0
end
launch()
