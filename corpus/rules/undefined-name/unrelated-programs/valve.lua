function onTick() output.setNumber(1, limit(input.getNumber(1))) end -- want: undefined-name error
