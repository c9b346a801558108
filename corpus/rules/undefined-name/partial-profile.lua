-- profile: gmod
local player = SomethingOfTheEngine()
print(Player(player), ENT.Type)
local mySql
mySql = mysql -- want: undefined-name hint
print(mySql)
