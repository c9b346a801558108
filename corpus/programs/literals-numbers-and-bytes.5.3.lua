-- Numerals in every form, and strings that are not UTF-8.
print(010, 0x10, 0XaB, 1e2, 1E-2, .5, 5., 3e0, 0x.1p4, 0x1p-1074, 1e-400, 00012.50, 0xe+1)
print(9007199254740993, 9007199254740993.0, 18446744073709551616, 0x7fffffffffffffff, 179769313486231570e291)
local raw = "\xff\xfe\0\200\u{7FF}\u{FEFF}\a\b\f\v"
print(#raw, raw:byte(1, -1))
print(#[[

]], #[=[]]]=], "\65\066\0677", '\'' == "'", #"\z   ")
local t = {[1] = "keyed", "first"; "second", n = 1, n = 2,}
print(t[1], t[2], t.n, #{n = 1}, #{(table.unpack({1, 2}))}, type{}, ("%d"):rep(2), #"x" + 1)
