local average = 0

function smoothed(x)
  average = average + (x - average) / 10
  return average
end
