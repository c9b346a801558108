local a, b, on = math.random(3), math.random(3), arg == nil
print(not a == b) -- want: comparison-precedence warning "fixed: print(not (a == b))"
print(not a < b) -- want: comparison-precedence error
print(1 < a < 3) -- want: comparison-precedence error "1 < a and a < 3"
print(a == b == 2) -- want: comparison-precedence warning
print(not on == true) -- want: comparison-precedence hint
print((not a) == on, not a == not b, a < 2 == (b < 2), a < 2 == on)
