-- profile: stormworks
---@channel input 1 turns circle
---@channel input 2 degrees circle
function onTick()
  local goal = input.getNumber(2) -- want: angle-unit warning "is in degrees, but is used as turns"
  if input.getBool(1) then
    goal = math.atan(input.getNumber(3), input.getNumber(4)) / (2 * math.pi)
  end
  output.setNumber(1, (goal - input.getNumber(1) + 0.5) % 1 - 0.5)

  -- The second branch converts just what the first gave in degrees.
  local isKeyed = input.getBool(2)
  local aim
  if isKeyed then aim = input.getNumber(5) * 360 else aim = math.asin(input.getNumber(6)) end
  if isKeyed then aim = math.rad(aim) end
  output.setNumber(2, math.sin(aim))

  -- One input serves two modes.
  local lift
  if input.getBool(3) then lift = input.getNumber(7) / (2 * math.pi) end
  if input.getBool(4) then lift = input.getNumber(7) end
  output.setNumber(3, lift - math.asin(input.getNumber(8)) / (2 * math.pi))
end
