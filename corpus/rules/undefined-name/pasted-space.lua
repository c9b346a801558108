-- dialect: luajit
local speed = 2
print(speed * 2) -- want: undefined-name error "no-break space"
