require("hud")
speed = 1
speeed = speed
local M = {getName = print}
M.get_name = M.getName
return M
