local key = io.read()
if key == "a" then print(1)
elseif key == "b" then print(2)
elseif key == "a" then print(3) end -- want: duplicate-condition warning
if math.random(2) == 1 then print(1) elseif math.random(2) == 1 then print(2) end
if key then print(1) else print(1) end -- want: duplicate-condition hint
print(key == "a" or key == "b" or key == "a") -- want: duplicate-condition hint
