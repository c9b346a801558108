-- profile: defold
local function toward(target)
  return vmath.normalize(target - go.get_position()) -- want: zero-normalize hint
end

local function towardIfApart(target)
  local offset = target - go.get_position()
  if vmath.length_sqr(offset) > 0 then return vmath.normalize(offset) end
end

local function byHand(v)
  return v / vmath.length(v) -- want: zero-normalize hint
end

return { toward, towardIfApart, byHand }
