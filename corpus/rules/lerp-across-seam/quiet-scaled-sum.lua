-- profile: love
-- Halved, this sum is a mean. By any other share it is none.
return function(a, b, share)
  local first, second = math.atan2(a.y, a.x), math.atan2(b.y, b.x)
  love.graphics.rotate((first + second) * share)
end
