-- profile: stormworks
require("Elsewhere.Filters")
function onTick()
  local altitude = input.getNumber(1)
  output.setNumber(1, lowPass(altitude))
  output.setNumber(2, altitdue + 1) -- want: undefined-name warning "altitude"
end
