local M = {}

function M.precedence(a)
  return (a + math.pi) % 2*math.pi - math.pi -- want: wrong-wrap warning "% (2*math.pi) - math.pi"
end

function M.precedence2(a)
  return a % math.pi * 2 -- want: wrong-wrap warning
end

function M.sign(d)
  if d > 180 then
    d = d - 360
  elseif d < -180 then
    d = d - 360 -- want: wrong-wrap warning "gives -630 instead of 90"
  end
  return d
end

function M.missingMinus(d)
  if d > math.pi then
    d = d - 2 * math.pi
  elseif d < math.pi then
    d = d + 2 * math.pi -- want: wrong-wrap warning
  end
  return d
end

function M.half(d)
  if d > math.pi then
    d = d - math.pi -- want: wrong-wrap warning
  elseif d < -math.pi then
    d = d + math.pi
  end
  return d
end

function M.oneSide(a, b)
  local d = a % 360 - b % 360
  if d > 180 then d = d - 360 end -- want: wrong-wrap warning
  return d
end

function M.mirror(a, b)
  local d = a - b
  if d > 180 then d = 360 - d end -- want: wrong-wrap warning
  if d < -180 then d = d + 360 end
  return d
end

function M.fmod(heading, turn)
  return math.fmod(heading - turn, 360) -- want: wrong-wrap warning "fixed: return (heading - turn) % 360"
end

function M.fmodRadians(a)
  return math.fmod(a + math.pi, 2 * math.pi) - math.pi -- want: wrong-wrap warning
end

function M.generic(x, low, high)
  return math.fmod(x - low, high - low) + low -- want: wrong-wrap
end

function M.noShift(heading, course)
  return (course - heading) % 360 - 180 -- want: wrong-wrap
end

return M
