-- profile: stormworks
print(io.read("a"))
