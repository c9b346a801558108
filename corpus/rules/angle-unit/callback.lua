-- profile: gmod
hook.Add("CalcView", "zoom", function(_, origin, angles, fov)
  return { origin = origin, angles = angles, fov = math.rad(fov) } -- want: angle-unit
end)
