-- Tables with computed names.
local M, scores = {}, {}
function M.set(name, x) scores[name:lower()] = x * 1 end
function M.get(name) return scores[name:lower()] end
function M.all() return scores end
function M.count(words) local n = {} for _, w in ipairs(words) do n[w:upper()] = (n[w:upper()] or 0) + 1 end return n end
function M.axis(v, name) return v[name] end
function M.options(o) o = o or {} return (o.gain or 1.0) * (o.scale or 2.0), o.invert and -1 or 1 end
function M.merge(into, from) for k, v in pairs(from) do into[k] = v end return into end
return M
