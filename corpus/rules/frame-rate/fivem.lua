-- profile: fivem
CreateThread(function()
  local turn, pitch = 0.0, 0.0
  while true do
    Wait(0)
    if IsControlPressed(0, 34) then
      turn = turn + 1.5 -- want: frame-rate hint
    end
    if IsControlJustPressed(0, 35) then
      turn = turn + 22.5
    end
    pitch = pitch - GetDisabledControlNormal(0, 2) * 8.0
    SetEntityRotation(PlayerPedId(), pitch, 0.0, turn, 2, true)
  end
end)

CreateThread(function()
  local fuel = 100.0
  while true do
    Wait(1000)
    fuel = fuel - 0.25
  end
end)
