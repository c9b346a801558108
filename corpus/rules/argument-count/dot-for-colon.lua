local Gauge = {}
function Gauge:set(value) self.value = value * 2 end
function Gauge.onChange(_) end
Gauge.set(3) -- want: argument-count
Gauge:set(3)
Gauge.onChange(1, 2)
