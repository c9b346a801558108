return function(x, y, slant)
  return x * math.cos(slant) - y * math.cos(slant), x * math.sin(slant) + y * math.sin(slant)
end
