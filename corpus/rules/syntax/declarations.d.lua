-- profile: roblox
declare function afterAll(callback: () -> ()): ()
