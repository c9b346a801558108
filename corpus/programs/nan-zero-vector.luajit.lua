-- Normalising a zero vector gives NaN unless the script guards it, and infinity times zero does too.
local function length(v) return math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z) end
local function unit(v) local l = length(v) return {x = v.x / l, y = v.y / l, z = v.z / l} end
local function unitByInverse(v) local k = 1 / length(v) return {x = v.x * k, y = v.y * k, z = v.z * k} end
local function guarded(v) if length(v) == 0 then return v end return unit(v) end
local function text(x) return x ~= x and "undefined" or string.format("%.17g", x) end
for _, v in ipairs({{x = 0, y = 0, z = 0}, {x = 3, y = 1, z = 7}, {x = 1e200, y = 0, z = 0}, {x = 1e-200, y = 0, z = 0}}) do
  print(text(length(v)), text(unit(v).x), text(unitByInverse(v).x), text(guarded(v).x), text(unit(v).y))
end
print(text(math.acos(1 + 1e-15)), text(math.sqrt(-1)), text((-8) ^ (1 / 3)), text(math.log(0)), text((0 / 0) ^ 0))
