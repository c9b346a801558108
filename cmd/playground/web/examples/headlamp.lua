-- LÖVR: where does a headlamp shine after its wearer turns to the left?
-- There is a bug to find. Run the script before and after its fix.

---@param yaw radians
---@param pitch radians
---@return vector
local function beam(yaw, pitch)
  return quaternion.euler(pitch, yaw, 0) * vector.forward
end

local quarterTurn = quaternion.angleaxis(90, 0, 1, 0)
local left = quarterTurn * beam(0, 0)

print("wanted:", beam(math.pi / 2, 0))
print("got:", left)
