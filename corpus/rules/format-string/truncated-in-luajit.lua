-- dialect: luajit
print(string.format("%d", math.random() * 10))
