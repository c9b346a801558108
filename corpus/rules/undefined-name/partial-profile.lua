-- profile: gmod
local player = SomethingOfTheEngine()
print(Player(player), ENT.Type)
