local target = {}
target.x, target.y = 0 -- want: missing-value "target.y gets nil"
target.a, target.b = nil
return target
