-- Globals are created, changed and removed through _G, and a metatable sees the missing ones.
LIMIT = 10
function over(x) return x > LIMIT end
print(over(15))
for name, value in pairs({LIMIT = 20}) do _G[name] = value end
print(over(15), rawget(_G, "LIMIT"))
for i = 1, 2 do _G["motor" .. i] = i * 1.5 end
print(motor1, motor2, motor3)
setmetatable(_G, {
  __index = function(_, name) return name == "LIMIT" and 0 or "no " .. name end,
  __newindex = function(t, name, value) print("new", name) rawset(t, name, value) end,
})
LIMIT = nil
fresh = 1
fresh = 2
print(over(15), motor3, fresh)
