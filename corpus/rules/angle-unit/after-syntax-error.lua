-- dialect: 5.4
function unfinished(x)
  return x

function whole(x, y) -- want: syntax error
  return math.sin(math.deg(math.atan(y, x))) -- want: angle-unit warning
end
