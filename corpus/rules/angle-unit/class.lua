-- dialect: 5.4
local Gun = {}
Gun.__index = Gun

function Gun.new()
  return setmetatable({ a = 0 }, Gun)
end

function Gun:aim(x, y)
  self.a = math.atan(y, x) * 57.2958
end

function Gun:muzzle()
  return math.cos(self.a), math.sin(self.a) -- want: angle-unit warning "at 90 degrees, cos gives"
end

return Gun
