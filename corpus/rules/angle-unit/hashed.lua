-- profile: defold
function on_input(_, _, action)
  go.set(".", hash("euler.z"), math.atan2(action.y, action.x)) -- want: angle-unit
end
