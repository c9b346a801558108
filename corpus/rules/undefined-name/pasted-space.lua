-- dialect: luajit
local speed = 2
print(speed * 2) -- want: undefined-name error "no-break space"
local limit = 1 -- want: undefined-name error "no-break space"
print(“hi”) -- want: undefined-name error "curly quote"
