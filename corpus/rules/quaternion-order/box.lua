-- profile: lovr
local Node = {}

-- Its four letters may hold an angle and an axis.
function Node:matrix()
  return mat4():rotate(self.rotation.x, self.rotation.y, self.rotation.z, self.rotation.w) -- want: quaternion-order hint
end

function Node:load(quaternion)
  return mat4():rotate(quaternion.x, quaternion.y, quaternion.z, quaternion.w) -- want: quaternion-order warning
end

return Node
