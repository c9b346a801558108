-- profile: gmod
local function nearest(list)
  for _, player in ipairs(list) do
    local distance = player.range
    print(distance)
  end
  return distance, player.GetAll() -- want: undefined-name warning "not defined here"
end
return nearest
