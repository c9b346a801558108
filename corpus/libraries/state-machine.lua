-- An object that changes its class, and a function that is replaced.
local Idle, Run = {}, {}
Idle.__index, Run.__index = Idle, Run
function Idle:step(x) if x > 1 then setmetatable(self, Run) end return 0.0 end
function Run:step(x) self.d = self.d + x if x < 0 then setmetatable(self, Idle) end return self.d end
local M = {}
function M.new() return setmetatable({d = 0.0}, Idle) end
function M.mode(x) return x * 2 end
function M.switch() M.mode = function(x) return x * 3 end end
function M.use(x) return M.mode(x) end
return M
