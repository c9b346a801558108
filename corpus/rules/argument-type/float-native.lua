-- profile: fivem
local east = 90
SetEntityHeading(PlayerPedId(), east) -- want: argument-type warning "float"
SetEntityHeading(PlayerPedId(), 90) -- want: argument-type "fixed: SetEntityHeading(PlayerPedId(), 90.0)"
SetEntityHeading(PlayerPedId(), 0)
SetEntityHeading(PlayerPedId(), east + 0.0)
