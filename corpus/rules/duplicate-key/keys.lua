print({x = 1, y = 2, ["x"] = 3}) -- want: duplicate-key warning
print({x = 1, x = 1}) -- want: duplicate-key hint
print({"a", [1] = "b"}) -- want: duplicate-key
print({"a", [2] = "b", ["2"] = "c", {x = 1}, x = 1} and 1) -- want: duplicate-key "key 2"
