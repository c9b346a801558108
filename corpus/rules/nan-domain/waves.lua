-- A cosine and a sine of one angle cannot both be 0.9, so no witness may say so.
return function(facing, bearing)
  local a = { x = math.cos(facing), y = math.sin(facing) }
  local b = { x = math.cos(bearing), y = math.sin(bearing) }
  return math.acos((a.x * b.x + a.y * b.y) / ((a.x ^ 2 + a.y ^ 2) ^ 0.5 * (b.x ^ 2 + b.y ^ 2) ^ 0.5)) -- want: nan-domain "facing = bearing"
end
