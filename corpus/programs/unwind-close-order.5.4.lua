-- To-be-closed variables close in reverse order on every way out, and see the error.
local function guard(name)
  return setmetatable({}, {__close = function(_, err) print("close", name, err) end})
end
local function run(mode)
  local a <close> = guard("a")
  local none <close> = nil
  for i = 1, 2 do
    local b <close> = guard("b" .. i)
    if mode == "break" then break end
    if mode == "return" then return print("result") or "returned" end
    if mode == "error" then error("boom", 0) end
    if i == 1 then goto continue end
    print("body", i)
    ::continue::
  end
  return "done"
end
for _, mode in ipairs({"plain", "break", "return", "error"}) do print(pcall(run, mode)) end
print(pcall(function()
  local outer <close> = guard("outer")
  local inner <close> = setmetatable({}, {__close = function() error("replaced", 0) end})
  error("first", 0)
end))
