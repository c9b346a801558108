-- nanos world: a sentry gun turns to face an intruder.
-- There is a bug to find. Run the script before and after its fix.

---@param from Vector
---@param to Vector
---@return Rotator
local function facing(from, to)
  local offset = to - from
  local yaw = math.atan(offset.Y, offset.X)
  return Rotator(0, yaw, 0)
end

local sentry, intruder = Vector(0, 0, 0), Vector(300, 400, 0)
local aim = facing(sentry, intruder)

print("wanted:", (intruder - sentry):GetSafeNormal())
print("got:", aim:GetForwardVector())
