-- profile: gmod
local function damp(phys)
  return -math.deg(phys:GetAngleVelocity().z) * 0.02 -- want: angle-unit hint
end

local function scatter()
  return math.sin(math.Rand(0, 360)) -- want: angle-unit hint
end

local function unread(ent)
  local _lean = math.sin(ent:GetAngles().roll)
end

local function flicker(t) return math.sin(t * 50) end

local function slices(count, step)
  for i = 0, count do
    print(Angle(0, 0, 10 + 360 * i * step / (2 * math.pi)))
  end
end

return { damp, scatter, unread, slices, flicker(0.4) }
