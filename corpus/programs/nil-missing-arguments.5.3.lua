-- A missing argument or field is nil, which fails only where and when it is used.
local function short(ok, v) return ok, ok and v or (v:gsub(" %(.*", "")) end
local function mix(a, b, t)
  if t == 0 then return a end
  io.write("mixing ")
  return a + (b - a) * t
end
print(short(pcall(mix, 1.5, nil, 0)))
print(short(pcall(function() return mix(1.5, 2.5) end)))
local function height(v) return v.z * 2 end
print(short(pcall(function() return height({x = 1.0, y = 2.0, z = 3.0}) end)))
print(short(pcall(function() return height({x = 1.0, y = 2.0}) end)))
print(short(pcall(function() return height() end)))
print(short(pcall(function() local unused = {} + 1 return "survived" end)))
print(short(pcall(function() local list = {1.5} return #list[2] end)))
print(short(pcall(function() local hooks = {} hooks.start() end)))
print(short(pcall(function() return 1 + (2 > 1) end)))
print((pcall(math.floor)), (pcall(function() return math.sin(nil) end)), (pcall(ipairs)))
