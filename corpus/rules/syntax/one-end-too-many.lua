-- profile: stormworks
function scaled(x)
  if x > 1 then x = 1 end
  end
  debug.log(x * 2)
end -- want: syntax
function onTick() output.setNumber(1, gian) end -- want: undefined-name
