-- Two squads fight in rounds. Units form a class hierarchy, three deep, with overrides and calls to the parent.
local seed = 6061
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function class(parent)
  local cls = setmetatable({}, {__index = parent})
  cls.__index = cls
  function cls.new(...)
    local object = setmetatable({}, cls)
    object:init(...)
    return object
  end
  return cls
end

local Unit = class()
function Unit:init(health)
  self.health, self.full, self.dealt = health, health, 0
end
function Unit:alive() return self.health > 0 end
function Unit:power() return 3 + random(4) end
function Unit:kind() return "unit" end
function Unit:hurt(amount)
  self.health = self.health - amount
  return amount
end
function Unit:act(_, foes)
  local foe = foes[random(#foes)]
  if foe:alive() then
    self.dealt = self.dealt + foe:hurt(self:power())
  end
end

local Knight = class(Unit)
function Knight:init(armour)
  Unit.init(self, 60)
  self.armour = armour
end
function Knight:kind() return "knight" end
function Knight:hurt(amount)
  return Unit.hurt(self, math.max(1, amount - self.armour))
end

local Paladin = class(Knight)
function Paladin:kind() return "paladin" end
function Paladin:act(friends, foes)
  local friend = friends[random(#friends)]
  if friend:alive() and friend.health * 2 < friend.full then
    friend.health = friend.health + 3
  else
    Knight.act(self, friends, foes)
  end
end

local Archer = class(Unit)
function Archer:init(arrows)
  Unit.init(self, 35)
  self.arrows = arrows
end
function Archer:kind() return "archer" end
function Archer:power()
  if self.arrows == 0 then
    return Unit.power(self)
  end
  self.arrows = self.arrows - 1
  return 6 + random(6)
end

local Sniper = class(Archer)
function Sniper:kind() return "sniper" end
function Sniper:power()
  local power = Archer.power(self)
  return random(5) == 1 and power * 3 or power
end

local classes = {Knight, Paladin, Archer, Sniper}
local function squad()
  local units = {}
  for i = 1, 24 do
    units[i] = classes[random(#classes)].new(random(4))
  end
  return units
end

local score = {knight = 0, paladin = 0, archer = 0, sniper = 0}
local function turn(friends, foes)
  for _, unit in ipairs(friends) do
    if unit:alive() then
      unit:act(friends, foes)
    end
  end
  for i = #foes, 1, -1 do
    if not foes[i]:alive() then
      local fallen = table.remove(foes, i)
      score[fallen:kind()] = score[fallen:kind()] + fallen.dealt
    end
  end
  return #foes == 0
end

local firstWins, rounds = 0, 0
for _ = 1, tonumber(arg and arg[1]) or 1200 do
  local first, second = squad(), squad()
  repeat
    rounds = rounds + 1
    local won = turn(first, second)
    if won then
      firstWins = firstWins + 1
    end
  until won or turn(second, first)
end

print(string.format("first wins %d rounds %d", firstWins, rounds))
print(string.format("knight %d paladin %d archer %d sniper %d", score.knight, score.paladin, score.archer, score.sniper))
