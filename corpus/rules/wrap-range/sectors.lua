-- profile: love
return function(heading)
  local angle = (heading + 180) % 360 - 180
  if angle < 45 or angle >= 315 then return "right" end -- want: wrap-range warning
  return angle < 135 and "down" or "left"
end
