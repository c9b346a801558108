-- profile: lovr
local between = quaternion.between
local spin, step = quaternion(), quaternion(0.01, 0, 1, 0)

function lovr.update()
  spin = spin * step
end

function lovr.draw(pass)
  local eye, hand = vector(lovr.headset.getPosition()), vector(lovr.headset.getPosition("left"))
  local aim = (hand - eye):normalize()

  pass:rotate(between(vector.forward, vector.backward)) -- want: engine-bug hint "turns by 0 degrees, but they are 180 apart"
  pass:rotate(between(aim, -aim)) -- want: engine-bug hint "opposite vectors"
  pass:rotate(between(vector.forward, vector(3, 0, -3))) -- want: engine-bug hint "they are 45 apart"
  pass:rotate(between(vector.forward, hand - eye)) -- want: engine-bug hint "does not normalise"
  pass:rotate(between(vector.forward, vector(3, 0, -3):normalize()))
  pass:rotate(between(vector.forward, aim))
  pass:rotate(between(vector.up, vector.up))

  pass:rotate(quaternion.lookdir(vector.down)) -- want: engine-bug hint "quarter turn"
  pass:rotate(quaternion.lookdir(vector.down, vector.forward))
  pass:rotate(quaternion.lookdir(aim))

  pass:rotate(spin:toangleaxis()) -- want: engine-bug hint "gives the angle NaN"
  pass:rotate(step:toangleaxis())

  print(quaternion.euler(math.pi / 2, 4, 0):toeuler()) -- want: engine-bug hint "comes out as 4, not -2.28"
  print(quaternion.euler(0.3, 4, 0):toeuler())
end
