-- profile: love
return function(dx, dy)
  local angle = math.deg(math.atan2(dy, dx))
  if angle < 45 or angle >= 315 then return "right" end -- want: wrap-range warning
  return angle < 135 and "down" or "left"
end
