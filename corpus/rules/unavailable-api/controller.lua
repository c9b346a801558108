-- profile: stormworks
---@section __LB_SIMULATOR_ONLY__
do
  simulator:setScreen(1, "3x3")
  print("simulating")
end
---@endsection
local log = print or debug.log
local point = setmetatable({}, {}) -- want: unavailable-api
function onTick()
  log(point, os.clock()) -- want: unavailable-api
  output.setNumber(unpack({1, 2})) -- want: unavailable-api "table.unpack"
end
