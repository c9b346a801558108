local M = {}
function M.open() return 1 end
function M.open() return 2 end -- want: duplicate-function warning
function M.close() return 1 end
function M.close() return 1 end -- want: duplicate-function hint
function M.read() return 1 end
local plain = M.read
function M.read() return plain() + 1 end
if jit then function M.pack() return 1 end else function M.pack() return 2 end end
return M
