-- Lua 5.1 takes numeric text as loop limits and cuts fractions where it wants whole numbers.
for i = "1", "3" do io.write(i, type(i), " ") end
print()
print(("abcdef"):sub(2.0, 4), string.format("%d %5.2f %s", 3.7, "2.5", 10 / 2), ("x"):rep(2))
print("5" + 1, "0x1F" * 1, "1e3" - 0, 10 / 2 .. "", 2 ^ 31 .. "", 1e14 .. "", 1e15 .. "", 0.1 * 3 .. "")
print(tonumber("10", 2), tonumber("z", 36), tonumber(""), tonumber("1e1"), tonumber({}), math.max("3", 20))
print(#"\0ab", table.getn({1, 2}), table.maxn({[7] = 1}), math.mod(7, 3), math.pow(2, 10), math.log10(1000))
