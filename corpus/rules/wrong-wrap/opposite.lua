local function course(ship)
  return (ship.heading - ship.variation) % 360
end

-- The way astern: the half turn is the caller's own, and no part of the wrap.
return function(ship)
  return course(ship) - 180
end
