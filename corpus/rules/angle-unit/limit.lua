-- profile: locust
local M = require("locust.control.controlMath")
local MAX_BANK, GENTLE_BANK, SPIN_RATE = 35, 0.6, 12
local flight = {}

function flight.steep(body, stick)
  body.rotation = M.yawPitchRoll(0, 0, stick * MAX_BANK) -- want: angle-unit warning "MAX_BANK"
end

function flight.converted(body, stick)
  body.rotation = M.yawPitchRoll(0, 0, math.rad(stick * MAX_BANK))
end

function flight.gentle(body, stick, age)
  body.rotation = M.yawPitchRoll(age * SPIN_RATE, 0, stick * GENTLE_BANK)
end

return flight
