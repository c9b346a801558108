-- What a module hands out, a host may write and call.
local M, config = {}, {gain = 2.0, limit = 10.0}

function M.settings() return config end
function M.apply(x) return math.min(x * config.gain, config.limit) end
function M.grid(n) return {size = n + 1, cells = {}} end
function M.pair(a) return {a + 1, a * 2} end

function M.counter(n)
  return {n = n, add = function(self, k) self.n = self.n + k return self.n end}
end

function M.smoother(rate)
  local value = 0.0
  return function(x)
    value = value + (x - value) * rate
    return value
  end
end

M.vec = {length = function(v) return math.sqrt(v.x * v.x + v.y * v.y) end}

return setmetatable({}, {__index = M})
