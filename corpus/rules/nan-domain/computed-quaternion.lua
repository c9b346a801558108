local function pitchAfter(p, q)
  local w = p.w * q.w - p.x * q.x - p.y * q.y - p.z * q.z
  local x = p.w * q.x + p.x * q.w + p.y * q.z - p.z * q.y
  local y = p.w * q.y - p.x * q.z + p.y * q.w + p.z * q.x
  local z = p.w * q.z + p.x * q.y - p.y * q.x + p.z * q.w
  return math.asin(2 * (w * x - y * z)) -- want: nan-domain warning
end

return pitchAfter
