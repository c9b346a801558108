local Vector = {__mul = function(v) return v end}
local v = {x = 1}
setmetatable(v, Vector)
local setting = true
local function either(n) if n then return 1 end return false end
print(v * 2, either(arg) + 1, pcall(function() return 1 + nil end))
if type(setting) == "number" then print(setting + 1) end
local isReady = false
local function slot() return nil end
local function install()
  if not isReady then return end
  print(slot() < 3, os.time.original)
end
return install
