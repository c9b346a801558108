-- profile: lovr
local arctan = math.atan
local either = math.atan2 or math.atan

local function aim(dx, dz)
  local direct = math.atan(dx, dz) -- want: atan-dialect error "fixed: local direct = math.atan2(dx, dz)"
  local aliased = arctan(dx, dz) -- want: atan-dialect error "the function is math.atan"
  return direct, aliased, either(dx, dz), math.atan(math.modf(dx))
end

local function portable(dx, dz)
  if math.atan2 then return math.atan2(dx, dz) end
  return math.atan(dx, dz)
end

return { aim, portable }
