-- A self tail call starts with fresh variables, so closures from earlier rounds keep theirs.
local function collect(n, made, extra)
  if n == 0 then return made end
  made[#made + 1] = function() return n, extra end
  if n % 2 == 0 then return collect(n - 1, made) end
  return collect(n - 1, made, n * 10)
end
for _, get in ipairs(collect(4, {}, "start")) do print(get()) end
local Walker = {}
function Walker:walk(n) if n == 0 then return self.name end return self.other:walk(n - 1) end
local left, right = {name = "left", walk = Walker.walk}, {name = "right", walk = Walker.walk}
left.other, right.other = right, left
print(left:walk(1000001))
local function chain(n, k)
  if n == 0 then return k(0) end
  return chain(n - 1, function(total) return k(total + n) end)
end
print(chain(300000, function(total) return total end))
