-- Functions that change their arguments, which a host may pass twice.
local M = {}
function M.cross(out, a, b) out.x = a.y * b.z - a.z * b.y out.y = a.z * b.x - a.x * b.z out.z = a.x * b.y - a.y * b.x return out end
function M.add(a, b, out) out = out or {} out.x, out.y = a.x + b.x, a.y + b.y return out end
function M.swap2(out, a) out[1] = a[2] * 1 out[2] = a[1] * 1 end
function M.reverse(out, a) for i = 1, #a do out[i] = a[#a + 1 - i] * 1 end end
function M.push(list, x) list[#list + 1] = x * 1 return #list end
function M.pop(list) return (table.remove(list) or 0.0) * 1 end
function M.sorted(list) table.sort(list, function(a, b) return a.x < b.x end) return list end
function M.drift(ps, d) for _, p in ipairs(ps) do p.x = p.x + d.x end end
function M.half(v) v.x = v.x / 2 if v.y > 1 then error("high") end v.y = v.y / 2 end
function M.tag(v) v.seen = true return v.x + 1 end
function M.clear(v) local x = v.x + 1 v.x = nil return x end
return M
