-- Strings are bytes: case, length, slicing and classes know nothing of UTF-8.
local name = "Zoë ñ"
print(#name, utf8.len(name), name:upper(), name:reverse():byte(1, 2))
print(name:sub(3, 3):byte(), name:sub(-2) == "ñ", name:sub(0), name:sub(4, 2), name:sub(-100, 2), name:byte(50))
print(name:gsub("%a", "."))
for at, code in utf8.codes("aé€") do io.write(at, ":", code, " ") end
print(utf8.char(228, 8364), utf8.offset(name, 4), utf8.len("\xff"))
print(("ab"):rep(3, "-"), ("ab"):rep(0), ("ab"):rep(-1), ("a\0b"):find("\0"), ("x"):byte(), string.char())
print(string.unpack("<i2 B z s1", string.pack("<i2 B z s1", -2, 255, "hi", "there")))
print(string.unpack("f", string.pack("f", 0.1)), string.pack(">I3", 0x414243), string.packsize("i4 d"))
