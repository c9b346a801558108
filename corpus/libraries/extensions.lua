-- What a script adds to the standard library is its API, if it returns nothing.
function math.clamp(x, low, high) return math.min(math.max(x, low), high) end
function math.saturate(x) return math.clamp(x, 0.0, 1.0) end
function string.shout(text) return text:upper() .. "!" end
