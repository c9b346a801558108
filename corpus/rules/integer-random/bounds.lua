local random, SPREAD = math.random, 0.5
print(random(-SPREAD, SPREAD)) -- want: integer-random "fixed: print((2 * random() - 1) * SPREAD)"
print(random(2 * math.pi)) -- want: integer-random "6.28319"
print(random(0, 3) * math.pi / 2, random(1.0, 4 * SPREAD), random())
