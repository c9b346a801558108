for _, name in ipairs({"north", "south"}) do _G[name] = #name end
print(north + south)
