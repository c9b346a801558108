-- Ties come out in the order that the reference's quicksort leaves them.
local cars = {}
for id = 1, 30 do cars[id] = {id = id, lap = id * 11 % 4} end
table.sort(cars, function(a, b) return a.lap < b.lap end)
for _, car in ipairs(cars) do io.write(car.id, " ") end
print()
