-- profile: love
local function fire(gun, target, i, spread)
  local aim = math.atan2(target.x - gun.x, target.y - gun.y) -- want: atan2-order warning
  local angle = aim + i * spread
  return { vx = math.cos(angle) * 200, vy = math.sin(angle) * 200 }
end

return fire
