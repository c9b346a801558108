local name = ${NAME} -- want: syntax "template"
local size = ${SIZE}
print(name, size, ${EXTRA})
