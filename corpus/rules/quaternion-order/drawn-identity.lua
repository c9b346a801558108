-- profile: lovr
function lovr.draw(pass)
  pass:box(0, 1, -2, 1, 1, 1, 1, 0, 0, 0, "line") -- want: quaternion-order hint
end
