-- profile: stormworks
function onTick()
  output.setNumber(1, smoothed(input.getNumber(1))) -- want: undefined-name hint
end
