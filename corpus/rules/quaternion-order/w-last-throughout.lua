local function product(a, b)
  return {
    a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2],
    a[4] * b[2] + a[2] * b[4] + a[3] * b[1] - a[1] * b[3],
    a[4] * b[3] + a[3] * b[4] + a[1] * b[2] - a[2] * b[1],
    a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
  }
end

-- A vector is multiplied as a quaternion whose w is 0.
return function(q, reach)
  local back = { -q[1], -q[2], -q[3], q[4] }
  return product(product(q, { 1, 0, 0, 0 }), back), product(product(q, { reach, 0, 1, 0 }), back)
end
