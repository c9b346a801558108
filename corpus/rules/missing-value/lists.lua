-- profile: stormworks
function half(x) return x / 2 end
function both(x) return x, x end
function onTick()
  local a, b = input.getNumber(1) input.getNumber(2) -- want: missing-value error "fixed: local a, b = input.getNumber(1), input"
  c, d = half(a) half(b) -- want: missing-value error
  local sum, count = 0 -- want: missing-value warning "does arithmetic on count"
  count = count + 1
  local low, high = 0
  high = sum + 1
  local first, second = both(a)
  local e, f = 1 -- want: missing-value warning "nothing sets it later"
  output.setNumber(1, low + high + first + second + e + (f or 0))
end
