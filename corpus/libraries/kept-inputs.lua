-- The module keeps what it is given, and the host goes on using it.
local M, path, target, hook = {}, {}, {x = 0.0}, nil
function M.set_path(p) path = p return #p > 0 and p[1] + 1 or 0.0 end
function M.advance() return (table.remove(path, 1) or 0.0) + 0 end
function M.path() return path end
function M.follow(t) target = t return t.x + 1 end
function M.nudge() target.x = target.x + 1 return target.x end
function M.on(f) hook = f end
function M.fire(x) if hook then return hook(x + 1) end end
function M.tracker(p) return function(d) p.x = p.x + d return p.x end end
function M.watcher(p) return function() return p.x * 2 end end
function M.wrap(p) return {inner = p, first = p.x + 1} end
return M
