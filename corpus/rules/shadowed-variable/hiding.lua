-- profile: love
local score, depth, gravity = 0, 0, 9.8
function love.load() score = 10 end
function love.update(dt)
  local score = score + dt -- want: shadowed-variable warning
  local depth = dt * 2 -- want: shadowed-variable warning "it is read here"
  local gravity = gravity * 2
  local speed = 1
  if depth > gravity then
    local speed = 2 -- want: shadowed-variable warning
  end
  local step = speed
  local step = step * 2 -- want: shadowed-variable hint
  print(step)
end
function love.draw() print(score, depth, gravity) end
function love.resize(w, w) print(w) end -- want: shadowed-variable warning "twice"
