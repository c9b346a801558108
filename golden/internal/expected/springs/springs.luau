-- A Luau module: types are erased, a changed table is a pointer, and a list is a slice.
local Springs = {}

type Spring = {position: number, velocity: number}

local STIFFNESS: number = 40
local DAMPING: number = 4

-- Moves a spring towards its target for dt seconds.
function Springs.step(spring: Spring, target: number, dt: number)
  spring.velocity += (STIFFNESS * (target - spring.position) - DAMPING * spring.velocity) * dt
  spring.position += spring.velocity * dt
end

-- Gives the mean of the samples that are not negative.
function Springs.mean(samples: {number}): number
  local sum, count = 0, 0
  for _, sample in ipairs(samples) do
    if sample < 0 then
      continue
    end
    sum += sample
    count += 1
  end
  return if count > 0 then sum / count else 0
end

function Springs.describe(position: number): string
  return `at {position // 1}`
end

return Springs
