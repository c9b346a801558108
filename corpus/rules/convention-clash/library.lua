-- The class is wired up at the end, so its functions run only once the file is loaded.
local Q, meta = {}, {}

local function new(a, b, c, d) return setmetatable({ a, b, c, d }, meta) end

function Q.parts(q) return q[1], q[2], q[3], q[4] end

function Q.about(x, y, z, angle)
  local s = math.sin(angle / 2)
  return new(x * s, y * s, z * s, math.cos(angle / 2))
end

function Q.times(p, q)
  return new(p[4] * q[1] + p[1] * q[4] + p[2] * q[3] - p[3] * q[2], p[4] * q[2] + p[2] * q[4] + p[3] * q[1] - p[1] * q[3],
    p[4] * q[3] + p[3] * q[4] + p[1] * q[2] - p[2] * q[1], p[4] * q[4] - p[1] * q[1] - p[2] * q[2] - p[3] * q[3])
end

function Q.undone(q)
  local a, b, c, d = q:parts()
  return new(a, -b, -c, -d) -- want: convention-clash warning "w, x, y, z"
end

meta = { __index = Q }
return Q
