-- Vector helpers with one sign or constant off keep their own results.
local TAU, ROUGH = math.pi * 2, 6.2832
local function wrap(a) return (a + math.pi) % TAU - math.pi end
local function wrapBack(a) return (a - math.pi) % TAU - math.pi end
local function wrapRough(a) return (a + math.pi) % ROUGH - math.pi end
local function wrapFloor(a) return a - TAU * math.floor(a / TAU + 0.5) end
local function turns(a) return (a + 0.5) % 1 - 0.5 end
for _, a in ipairs({0.1, -7, math.pi, 1e9}) do
  print(string.format("%.17g %.17g %.17g %.17g %.17g", wrap(a), wrapBack(a), wrapRough(a), wrapFloor(a), turns(a)))
end
local function cross(a, b) return {x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x} end
local function crossed(a, b) return {x = a.y * b.z - a.z * b.y, y = a.x * b.z - a.z * b.x, z = a.x * b.y - a.y * b.x} end
local u, v = {x = 1, y = 2, z = 3}, {x = 4, y = 5, z = 7}
print(cross(u, v).y, crossed(u, v).y, cross(u, {x = 0.5, y = 0, z = 0}).x, cross(u, {x = 0.5, y = 0, z = 0}).y)
