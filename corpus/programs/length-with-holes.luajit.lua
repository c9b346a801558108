-- The length of a constructor with holes is the interpreter's, for every pattern of up to seven values.
local unpack = unpack or table.unpack
local function count(...) return #{ ... } end
local function typed(a, b, c, d, e, f, g)
  local short, long = { a, b, c, d }, { a, b, c, d, e, f, g }
  return #short .. #long
end
for n = 1, 7 do
  local line = ""
  for mask = 0, 2 ^ n - 1 do
    local values = {}
    for i = 1, n do values[i] = math.floor(mask / 2 ^ (i - 1)) % 2 == 1 and i or nil end
    line = line .. count(unpack(values, 1, n))
    if n == 7 then line = line .. typed(values[1], values[2], values[3], values[4], values[5], values[6], values[7]) end
  end
  print(line)
end
local function fail() return nil, "oops" end
local function log(...) local args = { ... } return #args end
local function spread() return 1, nil, 3, nil, 5 end
local function mixed(...) local args = { 1, ... } return #args, args end
print(#{ fail() }, log("x", nil, "y"), #{ spread() }, (mixed(nil, true, nil, "x")))
