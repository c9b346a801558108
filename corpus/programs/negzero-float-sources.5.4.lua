-- Negative zero comes from products, negation, remainders and rounding, and shows in text and in division.
local function report(x) io.write(tostring(x), " ", tostring(1 / x), "; ") end
local function each(zero, one)
  report(-zero) report(zero * -one) report(zero - zero) report(-zero + zero) report(-zero - zero)
  report(-one % one) report(one % -one) report(math.fmod(-one, one)) report(zero // -one) report(math.abs(-zero))
  report(math.min(zero, -zero)) report(math.max(-zero, zero)) report(math.sqrt(-zero))
  print(math.atan(-zero, -one) < 0, math.atan(-zero, -zero) < 0)
end
each(0.0, 1.0)
each(0, 1)
print(-0.0, 0.0 == -0.0, string.format("%.1f %g %d", -0.04, -0.0, -0.0), -0.0 + 0, 0 * -1.5)
