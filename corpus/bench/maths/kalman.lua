-- A Kalman filter tracks a weaving target. Matrices are arrays of rows, made afresh by each operation.
local seed = 9001
local function noise()
  seed = seed * 16807 % 2147483647
  return seed / 2147483647 - 0.5
end

local function zeros(rows, cols)
  local m = {}
  for i = 1, rows do
    m[i] = {}
    for j = 1, cols do
      m[i][j] = 0
    end
  end
  return m
end

local function diagonal(n, value)
  local m = zeros(n, n)
  for i = 1, n do
    m[i][i] = value
  end
  return m
end

local function multiply(a, b)
  local m = zeros(#a, #b[1])
  for i = 1, #a do
    for j = 1, #b[1] do
      local sum = 0
      for k = 1, #b do
        sum = sum + a[i][k] * b[k][j]
      end
      m[i][j] = sum
    end
  end
  return m
end

local function combine(a, b, weight)
  local m = {}
  for i, row in ipairs(a) do
    local out = {}
    for j, value in ipairs(row) do
      out[j] = value + b[i][j] * weight
    end
    m[i] = out
  end
  return m
end

local function transpose(a)
  local m = zeros(#a[1], #a)
  for i = 1, #a do
    for j = 1, #a[i] do
      m[j][i] = a[i][j]
    end
  end
  return m
end

local function invert2(m)
  local det = m[1][1] * m[2][2] - m[1][2] * m[2][1]
  return {{m[2][2] / det, -m[1][2] / det}, {-m[2][1] / det, m[1][1] / det}}
end

local DT = 0.05
local F = {{1, 0, DT, 0}, {0, 1, 0, DT}, {0, 0, 1, 0}, {0, 0, 0, 1}}
local H = {{1, 0, 0, 0}, {0, 1, 0, 0}}
local Q, R, I = diagonal(4, 0.01), diagonal(2, 0.8), diagonal(4, 1)
local state, P = zeros(4, 1), diagonal(4, 100)

local function predict()
  state = multiply(F, state)
  P = combine(multiply(multiply(F, P), transpose(F)), Q, 1)
end

local function correct(x, y)
  local residual = combine({{x}, {y}}, multiply(H, state), -1)
  local PHt = multiply(P, transpose(H))
  local gain = multiply(PHt, invert2(combine(multiply(H, PHt), R, 1)))
  state = combine(state, multiply(gain, residual), 1)
  P = multiply(combine(I, multiply(gain, H), -1), P)
end

local steps = tonumber(arg and arg[1]) or 12000
local miss = 0
for step = 1, steps do
  local t = step * DT
  local x, y = 80 * math.sin(t * 0.11), 50 * math.cos(t * 0.07)
  predict()
  if step % 9 ~= 0 then
    correct(x + noise() * 3, y + noise() * 3)
  end
  miss = miss + math.sqrt((state[1][1] - x) ^ 2 + (state[2][1] - y) ^ 2)
end

print(string.format("miss %.6e variance %.6e", miss / steps, P[1][1]))
print(string.format("state %.6e %.6e %.6e %.6e", state[1][1], state[2][1], state[3][1], state[4][1]))
