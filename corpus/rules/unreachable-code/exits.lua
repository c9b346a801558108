local function has(list, x)
  for i = 1, #list do -- want: unreachable-code warning
    if list[i] == x then return true end
    return false
  end
end
local function any(t) for key in pairs(t) do return key end end
local function off()
  do return end
  print(1) -- want: unreachable-code hint
end
print(has, any, off)
