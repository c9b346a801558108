return {name = "plane", speed = function(throttle) return throttle * 60.5 end}
