-- profile: stormworks
gain = property.getNumber("gain")
speed = input.getNumber(1) -- want: wrong-callback warning "top level"
function onTick() output.setNumber(1, speed * gain) end
