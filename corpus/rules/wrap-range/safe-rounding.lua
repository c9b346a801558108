-- dialect: 5.4
local function hour(east, north)
  local share = math.deg(math.atan(east, north)) % 360 / 30
  return share >= 0 and math.floor(share + 0.5) or math.ceil(share - 0.5) -- want: wrap-range hint
end

return hour
