-- What load returns for text that does not compile.
for _, text in ipairs {
  "x =", "x = = 1", "x y", "f(", "f(1\n2)", "if x then", "if x\nthen\n\nfoo()", "for i 1", "for i = 1 do end", "local 1",
  "return 1 2", "end", "x = 'abc", "x = 'abc\ny'", "x = [[abc", "--[[ abc", "x = 1e", "x = 0x", "x = '\\q'", "x = '\\xZZ'",
  "x = '\\300'", "x = '\\u{110000000}'", "x = {1 2}", "x = {\n1\n2}", "goto out", "break", "::a:: ::a::", "a.b:c = 1", "f() = 1",
  "do goto l local a ::l:: print(a) end", "local a <const> = 1 a = 2", "local a <fixed>", "function f(a,) end",
  "function f() return ... end", "x = @", "x = \1", "#!lua", "x = 'a' 'b' = 1", "\27Lua",
} do
  print((select(2, load(text, "=text", "t"))))
end
print(load("return 1 +", "@some/file.lua"))
print(load("return 1 +\n2 +"))
print(load(("x"):rep(80) .. " ="))
print(pcall(load, function() error("no text", 0) end))
