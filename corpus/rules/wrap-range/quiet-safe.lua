local function within(angle, turn)
  local rest = angle % turn
  if rest < 0 then return within(angle + turn, turn) end
  return rest
end

return function(arm, dx, dy)
  arm.angle = within(math.deg(math.atan(dy, dx)) - arm.base, 360)
end
