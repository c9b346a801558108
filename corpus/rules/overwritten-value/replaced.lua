local a, b, point = math.random(), 0, {} -- want: overwritten-value hint
a = math.random()
b = math.random()
b = b * 2
point.x = a -- want: overwritten-value hint
point.x = b
a, a = b, 1 -- want: overwritten-value warning
print(a, point)
