-- State between calls, records in a list, and an error.
local SMOOTHING = 0.25
local tracks = {}

local function nearest(x, y)
  local best, least = nil, 100
  for _, track in ipairs(tracks) do
    local distance = math.sqrt((track.x - x) ^ 2 + (track.y - y) ^ 2)
    if distance < least then
      best, least = track, distance
    end
  end
  return best
end

-- Adds a radar return to its track, or starts one. Gives the track's number of returns.
function observe(x, y)
  if x ~= x or y ~= y then
    error("the position is not a number")
  end
  local track = nearest(x, y)
  if not track then
    tracks[#tracks + 1] = {x = x, y = y, hits = 1}
    return 1
  end
  track.x = track.x + (x - track.x) * SMOOTHING
  track.y = track.y + (y - track.y) * SMOOTHING
  track.hits = track.hits + 1
  return track.hits
end

function summary()
  local lines = {}
  for i, track in ipairs(tracks) do
    lines[i] = string.format("%d: %.1f %.1f", i, track.x, track.y)
  end
  return table.concat(lines, "; ")
end
