-- Some files give the limit in degrees.
local function repair(joint)
  if joint.limit > math.pi then joint.limit = math.rad(joint.limit) end
end

return repair
