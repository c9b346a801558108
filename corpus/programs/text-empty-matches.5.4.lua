-- Empty matches, anchors and captures in gmatch and gsub.
for field in ("a,,b,"):gmatch("[^,]*") do io.write("<", field, ">") end
print(("hello world"):gsub("%w*", "x"))
print(("aaa"):gsub("^a", "b"))
print(("key = value"):gsub("(%w+) = (%w+)", "%2 = %1"))
print(("abc"):gsub("()", "%1"))
print(("say 'hi' now"):match("(['\"])(.-)%1"))
print(("a-b]c"):match("[%]%-]"), ("x^y"):match("[y^]+"), ("2024-1"):find("%d-%-"), ("a.b"):find("%."))
print(("one two"):gsub("%w+", {one = 1, two = false}))
print((pcall(string.find, "a", "[a")), (pcall(string.gsub, "a", "a", "%2")), ("abc"):find("b", -2))
