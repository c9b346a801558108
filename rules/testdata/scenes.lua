-- Replays the witnesses that describe a scene. Each case has a list of scripts, one for each such
-- witness of the rule, in order. A script sets the scene up from w, the witness's numbers, runs the
-- case, and compares what comes out with the rest of them. It is run by scene_test.go.
local case = ...
local w, unpack = case.numbers, table.unpack or unpack
local sin, cos, rad, deg, pi, atan2 = math.sin, math.cos, math.rad, math.deg, math.pi, math.atan2 or math.atan

local checked
local function same(got, ...)
  if type(got) == "number" then got = { got } elseif got.x then got = { got.x, got.y, got.z, got.w } end
  for i, want in ipairs({ ... }) do
    assert(math.abs(got[i] - want) <= math.max(0.02, 0.004 * math.abs(want)), ("number %d is %g, not %g"):format(i, got[i], want))
    checked = true
  end
end

-- Vectors and rotations, written apart from the linter's.
local V = {}
local function v(x, y, z) return setmetatable({ x = x, y = y, z = z }, V) end
function V.__add(a, b) return v(a.x + b.x, a.y + b.y, a.z + b.z) end
local function at(i) return v(w[i], w[i + 1], w[i + 2]) end
-- exact undoes the rounding of an angle that is a multiple of 15 degrees.
local function exact(i) return math.floor(w[i] / pi * 12 + 0.5) * pi / 12 end
local function size(q) return math.sqrt(q.x ^ 2 + q.y ^ 2 + q.z ^ 2 + (q.w or 0) ^ 2) end
local function unit(a) return v(a.x / size(a), a.y / size(a), a.z / size(a)) end
local function level(a) return unit(v(a.x, 0, a.z)) end
local function cross(a, b) return v(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) end
local function xyzw(x, y, z, s) return { x = x, y = y, z = z, w = s } end
local function wxyz(s, x, y, z) return xyzw(x, y, z, s) end
local function about(angle, x, y, z)
  local length = size(v(x, y, z))
  if length == 0 then return xyzw(0, 0, 0, 1) end
  local s = sin(angle / 2) / length
  return xyzw(x * s, y * s, z * s, cos(angle / 2))
end
local function turn(q, a)
  if q[1] then q = xyzw(unpack(q)) end
  local t = cross(q, a)
  local u, k = cross(q, t), 2 / size(q) ^ 2
  return v(a.x + k * (q.w * t.x + u.x), a.y + k * (q.w * t.y + u.y), a.z + k * (q.w * t.z + u.z))
end
local function apart(a, b)
  return deg(2 * math.acos(math.min(1, math.abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) / size(a) / size(b))))
end
local O, X, Y, Z, AHEAD = v(0, 0, 0), v(1, 0, 0), v(0, 1, 0), v(0, 0, 1), v(0, 0, -1)
local function looks(q) return turn(q, AHEAD) end
local function bank(q) return deg(math.asin(turn(q, X).y)) end
-- facing returns the angles of a camera that looks along a direction.
local function facing(d) return atan2(-d.x, -d.z), math.asin(unit(d).y) end

-- The host. A stand-in keeps the arguments of its last call, and of the one on the finding's line, and gives what the scene has set.
local last, gives = {}, {}
local function standIn(name)
  return setmetatable({}, {
    __index = function(_, key) return standIn(key) end,
    __call = function(_, ...)
      last[name] = { ... }
      if debug.getinfo(2, "l").currentline == case.line then last.here = last[name] end
      local given = gives[name]
      if type(given) == "function" then return given(...) end
      return unpack(given or { standIn(name) })
    end,
  })
end
for name in ("lovr love hook go game input output TweenInfo Server core task CFrame LocalPlayer FrameTime GetEntityQuaternion SetEntityQuaternion quat"):gmatch("%S+") do
  _G[name] = standIn(name)
end
if quaternion then
  function mat4() return { translate = function(m) return m end, rotate = function(_, ...) return about(...) end } end
end
local loaded = {}
function require(name)
  loaded[name] = loaded[name] or case.modules[name]()
  return loaded[name]
end
local object, M = standIn("object"), nil
-- load runs the case's top level, as far as its first wait for a frame.
local WAITS = {}
local function load()
  local ok, result = pcall(case.main)
  assert(ok or result == WAITS, result)
  return result
end
local function marked() return case.marked.value end
-- upvalue returns a local of the case that one of its functions uses.
local function upvalue(fn, wanted)
  for i = 1, 60 do
    local name, value = debug.getupvalue(fn, i)
    if name == wanted then return value end
  end
end

-- view returns the rotation that was last given to setViewPose.
local function view()
  local args = last.setViewPose
  return #args == 9 and about(unpack(args, 6)) or args[#args]
end
local function aims(i)
  return function()
    M[i](object, vector(0, 0, 0), vector(w[1], w[2], w[3]))
    same(level(looks(view())), unpack(w, 4))
  end
end
local function controlMath() return require("locust.control.controlMath") end
local function cameraAlong(d)
  local yaw, pitch = facing(d)
  return { position = v(0, 0, 0), rotation = controlMath().yawPitchRoll(yaw, -pitch, 0) }
end

-- misread checks "(a, b, c, d) stands for ..., and is read as ...", given the numbers that the code passes and how they are read.
local function misread(numbers, read)
  same(numbers, unpack(w, 1, 4))
  local q = read(unpack(numbers))
  local stated = case.witness:find("read as no rotation") and xyzw(0, 0, 0, 1) or about(rad(w[#w - 3]), unpack(w, #w - 2))
  assert(apart(q, stated) < 1.5, "it is read as another rotation")
end
local function rotatesBy(method)
  return function()
    mat4 = function() return { rotate = function(_, ...) return { ... } end } end
    local q = { x = w[1], y = w[2], z = w[3], w = w[4] }
    misread(M[method]({ rotation = q }, q), about)
  end
end
local function lovrReads(read, numbersOf)
  return function()
    gives.getTime, gives.getPose = { pi / 2 }, { 0, 0, 0, pi / 2, 0, 1, 0 }
    local seen
    for _, name in ipairs({ "pack", "angleaxis" }) do
      local make = quaternion[name]
      quaternion[name] = function(...)
        if debug.getinfo(2, "l").currentline == case.line then seen = { ... } end
        return make(...)
      end
    end
    lovr.draw(object)
    misread(numbersOf and numbersOf() or seen or { unpack(last.here, 2) }, read)
  end
end
local function listed() return marked() end
local function copiesQuaternion(name, first, read)
  return function()
    gives.GetEntityQuaternion, gives.quat = { 0, sin(pi / 4), 0, cos(pi / 4) }, wxyz
    M()
    misread({ unpack(last[name], first) }, read)
  end
end
local function blends(i, pack)
  return function()
    local a, b = quaternion.angleaxis(0, 0, 1, 0), quaternion.angleaxis(rad(w[1]), 0, 1, 0)
    same(size(pack(M[i], a, b, w[2])), w[3])
  end
end

-- reversed checks that a quarter turn of an input, one way, leaves the result where the other way should.
local function reversed(run, right)
  return function()
    same(w[1] + w[2], 0)
    same(run(w[1] / 2), right(w[2] / 2))
    assert(math.abs(run(w[1] / 2) - right(w[1] / 2)) > 0.1, "the result is right")
  end
end
-- turnOf gives how far the direction that a method makes of self.angle is from the one at 0.
local function turnOf(method)
  return function(angle)
    local from, to = M[method]({ angle = 0 }), M[method]({ angle = angle })
    return atan2(to.y, to.x) - atan2(from.y, from.x)
  end
end
local function steers(compass)
  gives.getNumber, gives.getBool = function(n) return ({ [3] = compass, [5] = 1 })[n] or 0 end, { true }
  onTick()
  return marked()
end
local function velocity() return last.set_velocity[2] end

-- fades checks the share of a gap that is left after a tenth of a second, at two rates.
local function fades(left)
  return function()
    same(100 * left(w[2] / 10), w[1])
    load()
    same(100 * left(w[4] / 10), w[3])
  end
end

local function nanosTick(dt) last.Subscribe[2](dt) end

local scripts = {
  ["camera-forward/aims.lua"] = {
    aims(1), aims(2), aims(3), aims(4), aims(5),
    function()
      M[6](object, 0, 0, w[1], w[3])
      same(looks(view()), unpack(w, 4))
    end,
    function()
      M[7](object, vector(0, 0, 0), atan2(w[1], w[3]))
      same(unit(last.setViewPose[3] * -1), unpack(w, 1, 3))
      same(looks(view()), unpack(w, 4))
    end,
  },
  ["camera-forward/between-callbacks.lua"] = {
    function()
      local rig, ball = upvalue(lovr.update, "rig"), upvalue(lovr.update, "ball")
      ball.x, ball.z = rig.x + w[1], rig.z + w[3]
      lovr.update(0)
      lovr.draw(object)
      same(looks(view()), unpack(w, 4))
    end,
  },
  ["camera-forward/own-look"] = {
    function()
      local p, q = upvalue(lovr.draw, "p"), upvalue(lovr.draw, "q")
      for i = 1, 3 do q[i] = p[i] + w[i] end
      lovr.draw(object)
      same(looks(view()), unpack(w, 4))
    end,
  },
  ["camera-forward/control-math.lua"] = {
    function()
      local camera = {}
      M.chase(camera, { x = 0, y = 0, z = 0, vx = w[1], vz = w[3] })
      same(looks(camera.rotation), unpack(w, 4))
    end,
    function()
      local camera, flyer = {}, { yaw = atan2(w[1], w[3]), pitch = math.asin(w[2]), roll = 0 }
      M.cockpit(camera, flyer)
      same(turn(controlMath().yawPitchRoll(flyer.yaw, flyer.pitch, 0), Z), unpack(w, 1, 3))
      same(looks(camera.rotation), unpack(w, 4))
    end,
    function()
      local camera = { position = O }
      M.negated(camera, at(1))
      same(looks(camera.rotation), unpack(w, 4))
    end,
    function()
      M.literal(O, at(1))
      same(looks(marked()), unpack(w, 4))
    end,
    function()
      local camera = cameraAlong(at(1))
      same(looks(camera.rotation), unpack(w, 1, 3))
      M.dolly(camera, 1)
      same(camera.position, unpack(w, 4))
    end,
    function()
      assert(not M.isVisible(cameraAlong(at(1)), at(1)), "it sees what lies ahead")
      same(marked(), w[4])
    end,
    function() same(M.marker(cameraAlong(at(1)), 1), unpack(w, 4)) end,
    ["convention-clash"] = {
      function()
        local camera = {}
        M.cockpit(camera, { yaw = 0, pitch = 0, roll = w[1] })
        -- A body's right wing is -X, and a camera's is +X.
        same({ bank(controlMath().yawPitchRoll(0, 0, w[1])), -bank(camera.rotation) }, w[2], w[3])
      end,
    },
  },
  ["camera-forward/forward.lua"] = {
    function()
      local yaw, pitch = facing(at(1))
      gives.getOrientation, gives.getPosition = { quaternion.euler(pitch, yaw, 0):toangleaxis() }, { 0, 0, 0 }
      upvalue(lovr.draw, "reticle")()
      same(marked(), unpack(w, 4))
    end,
    function()
      upvalue(lovr.update, "player").yaw = facing(at(1))
      lovr.update(0)
      same(marked(), unpack(w, 4))
    end,
  },
  ["camera-forward/helpers.lua"] = {
    function() same(looks(M.neither(at(1))), unpack(w, 4)) end,
    function() same(looks(M.lookAt(vector(0, 0, 0), vector(w[1], w[2], w[3]))), unpack(w, 4)) end,
  },

  ["convention-clash/euler-pair.lua"] = {
    function()
      local made, split = M.fromAngles(exact(1), exact(2), exact(3)), about(exact(1), 1, 0, 0)
      for _, q in ipairs({ about(exact(2), 0, 1, 0), about(exact(3), 0, 0, 1) }) do
        local c, p = cross(q, split), split
        split = xyzw(q.w * p.x + p.w * q.x + c.x, q.w * p.y + p.w * q.y + c.y, q.w * p.z + p.w * q.z + c.z, q.w * p.w - q.x * p.x - q.y * p.y - q.z * p.z)
      end
      same({ M.toAngles(split) }, unpack(w, 1, 3))
      same(apart(made, split), w[4])
    end,
  },
  ["convention-clash/forward.lua"] = {
    function()
      -- The special case is for a way that is nearly up, so it is tested as that and read as the witness's.
      local way = setmetatable({ x = w[1], z = w[3] }, { __index = function(t)
        rawset(t, "y", w[2])
        return 1
      end })
      vmath = { vector3 = v }
      function vmath.quat_from_to(from, to)
        local axis = cross(from, to)
        return about(atan2(size(axis), from.x * to.x + from.y * to.y + from.z * to.z), axis.x, axis.y, axis.z)
      end
      same(looks((Aim(way))), unpack(w, 4))
    end,
    function()
      local self = {}
      gives.get_rotation, vmath = { xyzw(0, 0, 0, 1) }, { vector3 = v, rotate = turn }
      update(self)
      same(self.points[1], unpack(w, 1, 3))
      same(self.points[2], unpack(w, 4))
    end,
  },
  ["convention-clash/handedness.lua"] = (function()
    local function sails(check)
      return function()
        local boat, wake, buoy = { yaw = exact(1), pitch = 0, x = 0, z = 0 }, {}, { right = 0, ahead = 1 }
        M(boat, wake, buoy)
        local nose = turn(boat.rotation, Z)
        check(deg(atan2(nose.x, nose.z)), boat, wake, buoy)
      end
    end
    return {
      sails(function(yaw, boat) same({ yaw, deg(atan2(boat.vx, boat.vz)) }, w[2], w[3]) end),
      sails(function(_, boat, wake) same(apart(boat.rotation, wake.rotation), w[2]) end),
      sails(function(yaw, _, _, buoy) same({ yaw, deg(atan2(buoy.position.x, buoy.position.z)) }, w[2], w[3]) end),
    }
  end)(),
  ["convention-clash/layout.lua"] = {
    function()
      same({ upvalue(M, "fromAxis")(0, 1, 0, pi / 2) }, unpack(w, 1, 4))
      local read = turn(about(rad(w[9]), unpack(w, 10)), X)
      same({ M(pi / 2) }, read.x, read.y, read.z)
    end,
  },
  ["convention-clash/library.lua"] = {
    function()
      local q = M.about(0, 1, 0, pi / 2)
      misread({ q:parts() }, wxyz)
      same({ M.undone(q):parts() }, w[1], -w[2], -w[3], -w[4])
    end,
  },
  ["convention-clash/roll-sign.lua"] = {
    function()
      local jet, trail = { roll = w[1], yaw = w[2], pitch = w[3] }, {}
      M(jet, trail)
      same(apart(jet.rotation, trail.rotation), w[4])
    end,
  },
  ["convention-clash/round-trip.lua"] = {
    function()
      local q = quaternion.euler(exact(2), exact(3), exact(1))
      same(apart(q, M[1](q)), w[4])
    end,
  },
  ["convention-clash/conjugate"] = {
    function()
      local q = about(pi / 2, 0, 1, 0)
      same({ controlMath().rotate(q, unpack(w, 1, 3)) }, unpack(w, 4, 6))
      same({ require("frame").turn(q, unpack(w, 1, 3)) }, unpack(w, 7))
    end,
  },
  ["convention-clash/roll"] = {
    function()
      local glider, camera = { yaw = 0, pitch = 0, roll = w[1], position = Z }, { position = O }
      M(glider, camera, { camera = {} })
      same({ bank(glider.rotation), -bank(camera.rotation) }, w[2], w[3])
    end,
  },

  ["quaternion-order/drawn-identity.lua"] = {
    function()
      lovr.draw(object)
      same({ unpack(last.box, 8, 11) }, unpack(w, 1, 4))
      same({ last.box[8], size(v(unpack(last.box, 9))) }, w[5], w[6])
    end,
  },
  ["quaternion-order/box.lua"] = { rotatesBy("matrix"), rotatesBy("load") },
  ["quaternion-order/fivem.lua"] = { copiesQuaternion("SetEntityQuaternion", 2, xyzw), copiesQuaternion("quat", 1, wxyz) },
  ["quaternion-order/lovr.lua"] = {
    lovrReads(xyzw, function() return { marked():unpack() } end), lovrReads(about), lovrReads(about), lovrReads(xyzw), lovrReads(xyzw),
    lovrReads(about, function() return { 0, 0.7071, 0, 0.7071 }, same(apart(marked(), xyzw(0, 0, 0, 1)), 0) end),
    lovrReads(xyzw), lovrReads(xyzw, listed), lovrReads(xyzw), lovrReads(xyzw, listed),
  },
  ["quaternion-order/shifted.lua"] = {
    function()
      vector = { divide = function(a, k) return v(a.x / k, a.y / k, a.z / k) end, apply = function(a, f) return v(f(a.x), f(a.y), f(a.z)) end }
      same(apart(xyzw(unpack(Turned(v(0, 0, w[1])))), about(w[1], 0, 1, 0)), 0)
    end,
  },
  ["unnormalized-quaternion/blends.lua"] = {
    blends(1, function(blend, a, b, t) return blend(object, a, b, t) or marked() end),
    blends(2, function(blend, a, b, t) return blend(a, b, t) end),
    blends(3, function(blend, a, b, t)
      local body = { rotation = xyzw(a:unpack()) }
      blend(body, b, -math.log(1 - t))
      return body.rotation
    end),
  },
  ["unnormalized-quaternion/operators.lua"] = {
    function()
      local function actor(yaw) return { GetRotation = function() return Rotator(0, yaw, 0) end } end
      Halfway(actor(0), actor(w[1]), w[2])
      same(size(xyzw(marked().X, marked().Y, marked().Z, marked().W)), w[3])
    end,
  },
  ["formula-typo/slips.lua"] = { function() same(size(M.aboutAxis(0, 1, 0, pi / 2)), w[1]) end },
  ["rotation-misuse/nanos.lua"] = {
    function()
      pcall(Steer, { GetRotation = function() return Rotator(0, 10, 0) end }, Rotator(0, 40, 0), 0)
      local q = marked() * Rotator(10, 20, 30):Quaternion()
      same({ q.X, q.Y, q.Z, q.W }, unpack(w))
    end,
  },

  ["rotation-sense/annotated.lua"] = { reversed(steers, function(compass) return compass end) },
  ["rotation-sense/stormworks.lua"] = { reversed(steers, function(compass) return compass end) },
  ["rotation-sense/exchanged.lua"] = {
    reversed(turnOf("ahead"), turnOf("muzzle")),
  },
  ["rotation-sense/luanti.lua"] = {
    reversed(function(yaw)
      gives.get_yaw = { yaw }
      return M[1](object, 1) or velocity().x
    end, function(yaw) return -sin(yaw) end),
  },
  ["rotation-sense/pitch.lua"] = {
    reversed(function(down)
      gives.get_look_vertical = { down }
      return M[1](object, object) or last.here[2].x
    end, function(down) return -down end),
    reversed(function(down)
      gives.get_look_vertical = { down }
      return M[2](object, object) or last.here[2].y
    end, function(down) return -9 * sin(down) end),
    reversed(function(up) return M[3](object, v(0, sin(up), cos(up))) or last.here[2] end, function(up) return -up end),
  },
  ["missing-wrap/love.lua"] = {
    function()
      assert(M.choose({ heading = w[1] }, cos(w[2]), sin(w[2])) == -1, "it goes up")
      same((w[2] - w[1]) % (2 * pi), w[3])
    end,
  },
  ["wrap-range/safe-rounding.lua"] = { function() same(M(sin(rad(w[1])), cos(rad(w[1]))), math.floor(w[2] / 30 + 0.5)) end },
  ["wrap-range/gmod.lua"] = {
    function()
      -- Vector:Angle gives each angle in [0, 360).
      function math.Clamp(pitch) same(pitch, w[2]) end
      M({ Angle = function() return { p = w[1] % 360 } end })
    end,
  },
  ["lerp-across-seam/defold.lua"] = {
    function()
      on_input({}, nil, { x = 400 + cos(rad(w[2])), y = 300 + sin(rad(w[2])) })
      same(last.animate[4] - w[1], w[3])
    end,
  },
  ["lerp-across-seam/roblox.lua"] = {
    function()
      M[1]({}, { X = cos(rad(w[2])), Y = sin(rad(w[2])) })
      same(last.Create[4].Rotation - w[1], w[3])
    end,
  },
  ["lerp-across-seam/gmod.lua"] = {
    function()
      local paint, needle = last.Add[3], w[1]
      gives.EyeAngles, gives.FrameTime, Lerp = { { y = w[2] } }, { 1 / 90 }, function() end
      function math.Approach(_, goal, step)
        needle = needle + math.max(-step, math.min(step, goal - needle))
      end
      for _ = 1, 400 do paint() end
      same(needle - w[1], w[3])
    end,
  },
  ["lerp-across-seam/love.lua"] = {
    function()
      local self = { facing = w[1] }
      for _ = 1, 3000 do M.step(self, cos(w[2]), sin(w[2]), 0.001) end
      same(self.facing - w[1], w[3])
    end,
    function() same(M.flock({ { vx = cos(w[1]), vy = sin(w[1]) }, { vx = cos(w[2]), vy = sin(w[2]) } }), w[3]) end,
  },

  ["frame-rate/lovr.lua"] = {
    fades(function(frames)
      gives.getOrientation, vec3 = { 1, 0, 1, 0 }, standIn("vec3")
      for _ = 1, frames do lovr.update(0) end
      return rad(apart(upvalue(lovr.update, "facing"), about(1, 0, 1, 0)))
    end),
  },
  ["frame-rate/roblox.lua"] = {
    fades(function(frames)
      local Pose = {}
      Pose.__index, Pose.__mul = Pose, function(a) return a end
      function Pose.Lerp(a, b, t) return setmetatable({ x = a.x + (b.x - a.x) * t }, Pose) end
      workspace.Coin.CFrame, workspace.CurrentCamera.CFrame = setmetatable({ x = 0 }, Pose), setmetatable({ x = 1 }, Pose)
      for _ = 1, frames do last.Connect[2]() end
      return workspace.CurrentCamera.CFrame.x
    end),
  },
  ["frame-rate/luanti.lua"] = {
    fades(function(frames)
      local speed = 1
      vector = { multiply = function(a, k) return a * k end, add = function() end }
      gives.get_pos, gives.get_rotation = { v(0, 0, 0) }, { v(0, 0, 0) }
      function gives.get_velocity() return speed end
      function gives.set_velocity(_, new) speed = new end
      for _ = 1, frames do last.register_entity[2].on_step({ object = object, shadow = object }, 0) end
      return speed
    end),
  },

  ["engine-bug/lovr.lua"] = (function()
    local function between()
      same(apart(quaternion.between(vector(unpack(w, 1, 3)), vector(unpack(w, 4, 6))), xyzw(0, 0, 0, 1)), w[7])
      same(deg(vector(unpack(w, 1, 3)):angle(vector(unpack(w, 4, 6)))), w[8])
    end
    return {
      between, between, between, between,
      function()
        same(turn(quaternion.lookdir(vector(unpack(w, 1, 3))), Y), unpack(w, 4, 6))
        same(turn(quaternion.lookdir(vector(w[1], w[2], w[3] - 0.005)), Y), unpack(w, 7))
      end,
      function()
        local angle = quaternion.pack(0, 0, 0, w[1]):toangleaxis()
        same(angle ~= angle and 1 or 0, 1)
      end,
      function() same((select(2, quaternion.euler(pi / 2, 4, 0):toeuler())), w[1]) end,
    }
  end)(),
  ["engine-bug/nanos.lua"] = {
    function() same(NanosMath.RInterpConstantTo(Rotator(0, w[1], 0), Rotator(0, w[2], 0), 1, w[3]).Yaw, w[4]) end,
    function() same(NanosMath.VInterpConstantTo(Vector(w[1], 0, 0), Vector(w[2], 0, 0), 1, w[3]).X, w[4]) end,
    function()
      for _ = 1, 600 do nanosTick(1 / 60) end
      same(upvalue(last.Subscribe[2], "glow") / w[4], 1)
    end,
    function()
      local car = { GetLocation = function() return Vector(0, 0, 0) end, GetRotation = function() return Rotator(w[1], 0, 0) end }
      function car.GetScale() return Vector(1, 1, 1) end
      local faces = select(2, Mount(car)):GetForwardVector()
      same({ faces.X, faces.Y, faces.Z }, unpack(w, 3, 5))
    end,
  },
}

local list = scripts[case.name] or {}
local script = (list[case.rule] or list)[case.turn]
if script then
  workspace = { Coin = {}, CurrentCamera = {} }
  function gives.wait() error(WAITS) end
  vmath = case.name:find("forward") and { vector3 = v }
  M = load()
  script()
end
return checked
