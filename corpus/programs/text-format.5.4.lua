-- string.format follows C, on bytes.
print(string.format("[%5d][%-5d][%05d][%+d][% d][%.3d]", 42, 42, -42, 42, 42, 7))
print(string.format("[%x][%X][%#x][%o][%c%c][%i]", -1, 255, 255, 8, 76, 117, 3))
print(string.format("[%g][%g][%g][%g][%.3g][%#g][%G]", 1e5, 1e6, 0.0001, 0.00001, 1234.5, 1.5, 1e-10))
print(string.format("[%e][%.0f][%.0f][%.2f][%8.3f][%-8.1f][%f][%5.1f]", 12345.678, 0.5, 1.5, 2.675, math.pi, -0.05, 1 / 0, -1 / 0))
print(string.format("[%5s][%-5s][%.2s][%5s][%s][%s][%%]", "ab", "ab", "abcdef", "é", nil, 1.0))
print(string.format("%q %q %q %q", 'a"b\\\n\0001\r', 0.1, 7, math.mininteger))
print(string.format("%a %s", 1.0, true), (pcall(string.format, "%d")), (pcall(string.format, "%y", 1)))
