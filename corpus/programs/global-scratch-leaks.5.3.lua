-- Globals that look like scratch variables are shared by recursion, by callees and between calls.
function depth(n)
  if n == 0 then return 0 end
  mine = n
  below = depth(n - 1)
  return below + mine
end
function inner() step = 100 return 1 end
function outer()
  step = 2
  local got = inner()
  return got + step
end
function sometimes(x)
  if x > 0 then last = x end
  return last
end
print(depth(4), outer(), sometimes(-1), sometimes(5), sometimes(-2))
function area(r) squared = r * r return squared * 3 end
print(area(2), _G["squ" .. "ared"])
