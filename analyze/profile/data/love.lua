---@profile love LÖVE
---@include lua
---@dialect luajit
---@telltale 5 love.draw love.update love.load love.conf love.graphics love.keyboard love.mouse love.physics
---@telltale 4 love.math love.filesystem love.timer love.window love.audio love.event love.keypressed love.image
---@world ydown forward=+x

---@callback variable fun(dt: dt) love.update
---@callback variable fun() love.draw
---@callback event fun(x: number, y: number, dx: number delta, dy: number delta, isTouch: boolean) love.mousemoved
---@callback event fun(id, x: number, y: number, dx: number delta, dy: number delta, pressure: number) love.touchmoved
---@callback event fun(dx: number delta, dy: number delta) love.wheelmoved
---@callback event love.load love.conf love.run love.quit love.resize love.focus love.keypressed love.keyreleased
---@callback event love.textinput love.mousepressed love.mousereleased love.touchpressed love.touchreleased

---@alias Rotation radians clockwise circle zero=+x
---@params placement x?: number, y?: number, angle?: Rotation, sx?: number, sy?: number, ox?: number, oy?: number, kx?: number, ky?: number

---@class love global
---@names audio data event filesystem font image joystick keyboard sound system thread touch video window getVersion

---@class love.graphics global
---@field rotate fun(angle: Rotation): nil
---@field draw fun(drawable, $placement): nil
---@field draw fun(texture, quad: table, $placement): nil
---@field draw fun(texture, quad: table, transform: table): nil
---@field print fun(text, $placement): nil
---@field print fun(text, font: table, $placement): nil
---@field printf fun(text, x: number, y: number, limit: number, align?: string, angle?: Rotation, ...: number): nil
---@field printf fun(text, font: table, ...): nil
---@field arc fun(mode: string, x: number, y: number, radius: number, from: Rotation, to: Rotation, segments?: number): nil
---@field arc fun(mode: string, kind: string, x: number, y: number, radius: number, from: Rotation, to: Rotation, segments?: number): nil
---@field getWidth|getHeight fun(): number 1..inf
---@field getDimensions fun(): number 1..inf, number 1..inf
---@field newSpriteBatch fun(...): SpriteBatch
---@field newParticleSystem fun(...): ParticleSystem

---@class love.mouse global
---@field getPosition fun(): number, number
---@field getX|getY fun(): number

---@class love.timer global
---@field getDelta|getAverageDelta|step fun(): dt
---@field getTime fun(): number clock

---@class love.math global
---@field random fun(): number 0..1 does=random
---@field random fun(lo: integer, hi?: integer): integer does=random
---@field noise fun(...: number): number 0..1 pure
---@field newTransform fun($placement): Transform

---@class love.physics global
---@field newBody fun(...): Body
---@field newRectangleShape fun(x: number, y: number, width?: number, height?: number, angle?: Rotation)

---@class Transform matrix
---@field rotate fun(self, angle: Rotation): Transform inplace
---@field setTransformation fun(self, $placement): Transform inplace
---@field inverse fun(self): Transform does=inverse
---@field transformPoint fun(self, x: number local, y: number local): number world, number world pure
---@field inverseTransformPoint fun(self, x: number world, y: number world): number local, number local pure

---@class Body
---@field getAngle fun(self): Rotation
---@field setAngle fun(self, angle: Rotation)
---@field getTransform fun(self): number, number, Rotation
---@field getAngularVelocity fun(self): radians_per_second clockwise
---@field setAngularVelocity fun(self, velocity: radians_per_second clockwise)
---@field getLinearVelocity fun(self): number world, number world
---@field setLinearVelocity fun(self, x: number world, y: number world)
---@field applyForce fun(self, x: number world, y: number world, atX?: number world, atY?: number world)
---@field applyLinearImpulse fun(self, x: number world, y: number world, atX?: number world, atY?: number world) does=impulse(x)
---@field getWorldPoint|getWorldVector fun(self, x: number local, y: number local): number world, number world pure
---@field getLocalPoint|getLocalVector fun(self, x: number world, y: number world): number local, number local pure

---@class Joint
---@field getJointAngle|getReferenceAngle|getAngularOffset fun(self): radians
---@field setAngularOffset fun(self, angle: radians)

---@class ParticleSystem
---@field setDirection fun(self, direction: Rotation)
---@field setSpread fun(self, spread: radians bounded 0..2pi)
---@field setRotation fun(self, least: radians, most?: radians)
---@field setSpin fun(self, least: radians_per_second, most?: radians_per_second)

---@class Source
---@field setCone fun(self, inner: radians bounded 0..2pi, outer: radians bounded 0..2pi, outerVolume?: number)
---@field setDirection fun(self, x: number, y: number, z: number)

-- Fields, not methods, so that the add and set of other objects are not taken for these.
---@class SpriteBatch
---@field add fun(batch, $placement)
---@field add fun(batch, quad: table, $placement)

---@module utf8 any
---@module socket any
---@module enet any
---@module love love
---@module love.math love.math
---@module love.timer love.timer
---@module love.graphics love.graphics
