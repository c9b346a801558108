a != 1 -- want: syntax "or more errors follow"
print(1)
b != 2
print(1)
b != 2
print(1)
b != 2
print(1)
b != 2
print(1)
b != 2
print(1)
b != 2
