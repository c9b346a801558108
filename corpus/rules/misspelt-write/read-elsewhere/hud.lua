function show() print(speeed) end
