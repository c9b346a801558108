-- A script with global functions, whose state is handed out and replaced.
gain, state = 2, {n = 0, log = {}}
function step(x) state.n = state.n + 1 state.log[#state.log + 1] = x * gain return state.n end
function get_state() return state end
function reset() state = {n = 0, log = {}} end
function last() return state.log[#state.log] end
function late(x) if x > 2 then later = x end return later end
function set_gain(g) gain = g * 1 end
