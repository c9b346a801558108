-- profile: love
local ship, box = { x = 0, y = 0 }, { x = 0, y = 0 }

function Move(vx, vy, dt)
  ship.x = ship.x + vx * dt
  ship.y = ship.x + vy * dt -- want: formula-typo warning "use ship.y + vy * dt"
end

function Touches(a, b)
  return (a.x - b.x) ^ 2 + (a.y - b.x) ^ 2 < 100 -- want: formula-typo warning "(a.y - b.y) ^ 2"
end

function Keep(p, limit)
  if p.x > limit.x then p.x = limit.x end
  if p.y > limit.y then p.y = limit.x end -- want: formula-typo warning "use limit.y"
end

function Damp(v, kx, ky, kz, Drag)
  v.x = Drag(v.x, kx)
  v.y = Drag(v.y, ky)
  v.z = Drag(v.z, ky) -- want: formula-typo warning "use kz"
end

function Transform(m, v)
  return v.x * m[1] + v.y * m[2] + v.y * m[3] -- want: formula-typo warning "v.z * m[3]"
end

function Along(a, b)
  return a.x * b.x + a.y * b.x -- want: formula-typo warning "a.y * b.y"
end

function Chase(prey)
  local angle = math.atan2(prey.y - ship.y, prey.x - ship.x)
  box.x = box.x + math.cos(angle) * 80
  box.y = box.y + math.cos(angle) * 80 -- want: formula-typo warning "math.sin(angle) * 80"
end

function Corner(p, size)
  local cx = p.x + size.x
  local cy = p.y + size.x -- want: formula-typo hint
  return cx, cy
end

-- These mix or share their axes on purpose.
function Quiet(p, scale, t, pitch)
  local sx, sy = p.x * scale.x, p.y * scale.x
  local ix, iy = p.x - p.y, p.x + p.y
  box.x = box.x + math.sin(t) * 3
  box.y = box.y + math.sin(t) * 3
  local fx, fz = p.x * math.cos(pitch), p.z * math.cos(pitch)
  return sx, sy, ix, iy, fx, fz
end
