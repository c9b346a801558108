-- The syntax that LuaJIT 2.1 has from 3.0.
const LIMIT = 1_000
const function twice(x) return x * 2, "extra" end

local calls = 0
local function counted(v) calls += 1 return v end

local total, text = 0, ""
for i = 1, 6 do
  if i % 2 != 0 && !(i == 5) || false then continue end
  total += i
  text ..= i
end
repeat
  local done = total > 20
  total *= 2
  if total < LIMIT then continue end
until done
print(total, text)

local flags = {mask = 0xF0}
counted(flags).mask |= 0x0F
flags[counted("mask")] ~= 0x101
total <<= 26
total ~>>= 4
shifted = 1
shifted <<= twice(2)
print(flags.mask, total, shifted, calls, ~0, -8 >> 28, 5 & 3 | 8, 1 << 31, 1 | twice(2))

local ship = {name = "ark", crew = {first = false}}
function ship:hail(word) return word .. " " .. self.name, "over" end
local nobody = nil
print(ship?.name, nobody?.name.size(), nobody?.[counted(1)], ship?.crew?.first, ship.cargo?.(counted(2)), calls)
print(ship:hail?.("ahoy"), ship:sink?.(), nobody?.:hail("ahoy"), ship?.:hail("yo"))
local said, closing = ship?.:hail("hello")
print(said, closing)
nobody?.name = counted("x")
ship?.crew.size = 3
ship.crew?.size += 4
nobody?.:hail()
print(ship.crew.size, calls)

print(ship.crew.first ?? "unset", nobody ?? ship.cargo ?? "empty", 0 ?? counted(1), calls)
print(total < 0 ? "below" : total == 0 ? "zero" : "above", nobody ? 1 : false, true ? (ship:hail("hi")) : 0)
local function defaulted(...) return nobody ?? select("#", ...), ship?.:hail(...) end
print(defaulted("a", "b"))

local square, add, greet = x -> x * x, |a, b| -> a + b, || -> do return "hi", 2 end
local adder = a -> b -> a + b
print(square(4), add(1, 2), adder(3)(4), (|...| -> select("#", ...))(nil, nil), greet())
local continue, const = 1, 2
print(continue + const)
