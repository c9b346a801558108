---@profile defold Defold
---@include lua
---@dialect luajit
---@marker game.project
---@extension .script .gui_script .render_script
---@telltale 5 vmath.vector3 vmath.quat vmath.vector4 vmath.matrix4 msg.post msg.url go.get_position go.set_position
---@telltale 4 go.property go.animate go.set_rotation gui.get_node factory.create vmath.quat_rotation_z
---@telltale 1 on_message( on_input(
---@shared
---@world right up=+y camera=-z xyzw

---@callback variable fun(self, dt: dt) update late_update
---@callback fixed fun(self, dt: number) fixed_update
---@callback event init final on_message on_reload
---@callback event fun(self, action_id, action: {dx: number delta, dy: number delta, screen_dx: number delta, screen_dy: number delta}) on_input

---@class _G partial
---@names buffer collectionfactory collectionproxy crash graphics hash hash_to_hex html5 http image json label
---@names liveupdate model particlefx pprint profiler resource socket sound sprite sys tilemap
---@names timer types window zlib font editor compute material

---@class vector3 vector complete
---@field x number
---@field y number
---@field z number
---@operator add|sub(vector3): vector3
---@operator mul|div|rmul(number): vector3
---@operator unm: vector3

---@class quat quaternion complete
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(quat): quat does=compose

---@class matrix4 matrix
---@operator mul(matrix4): matrix4 does=compose

---@alias Euler vector3{x: degrees, y: degrees, z: degrees circle}

---@class vmath global
---@field vector3 fun(x?: number|vector3, y?: number, z?: number): vector3 does=construct
---@field quat fun(x: number xyzw, y: number, z: number, w: number): quat does=construct
---@field quat fun(q?: quat): quat pure
---@field quat_rotation_x fun(angle: radians pitch): quat normalized pure
---@field quat_rotation_y fun(angle: radians yaw circle): quat normalized pure
---@field quat_rotation_z fun(angle: radians anticlockwise circle): quat normalized pure
---@field quat_axis_angle fun(axis: vector3 normalized, angle: radians): quat normalized pure
---@field quat_from_to fun(from: vector3 normalized, to: vector3 normalized): quat normalized does=arc
---@field quat_basis fun(x: vector3, y: vector3, z: vector3): quat normalized pure
---@field euler_to_quat fun(x: degrees, y: degrees, z: degrees circle): quat normalized pure
---@field euler_to_quat fun(angles: Euler): quat normalized pure
---@field quat_to_euler fun(q: quat): degrees, degrees, degrees pure
---@field quat_matrix4 fun(m: matrix4): quat does=copy
---@field conj fun(q: quat): quat does=inverse
---@field rotate fun(q: quat, v: vector3 local): vector3 world does=rotate
---@field dot fun(a, b): number does=dot
---@field cross fun(a: vector3, b: vector3): vector3 does=cross
---@field length fun(v): number 0..inf does=length
---@field length_sqr fun(v): number 0..inf does=length2
---@field normalize fun(v): table normalized does=unsafenormalize
---@field lerp fun(t: number, from, to) does=lerp(from, to, t)
---@field slerp fun(t: number, from, to) does=lerpangle(from, to, t)
---@field clamp fun(x, lo, hi) does=clamp
---@field mul_per_elem fun(a, b) does=mul
---@field inv|ortho_inv fun(m: matrix4): matrix4 does=inverse
---@field matrix4 fun(m?: matrix4): matrix4 pure
---@field matrix4_rotation_x|matrix4_rotation_y|matrix4_rotation_z fun(angle: radians): matrix4 pure
---@field matrix4_axis_angle fun(axis: vector3 normalized, angle: radians): matrix4 pure
---@field matrix4_perspective fun(fov: radians fov 0..pi, aspect: number, near: number, far: number): matrix4 pure
---@field matrix4_look_at fun(eye: vector3, target: vector3, up: vector3): matrix4 view does=view

---@alias Spin vector3{x: radians_per_second, y: radians_per_second, z: radians_per_second}
---@alias EulerAxis "euler.x"|"euler.y"|"euler.z"

---@class go global
---@field get_position fun(id?): vector3 point
---@field set_position fun(position: vector3 point, id?): nil
---@field get_rotation fun(id?): quat normalized
---@field set_rotation fun(rotation: quat, id?): nil
---@field get_world_position fun(id?): vector3 world point
---@field get_world_rotation fun(id?): quat normalized world
---@field get_world_transform fun(id?): matrix4 pose
---@field world_to_local_position fun(position: vector3 world point, url): vector3 local point
---@field get fun(url, property, options?)
---@field get fun(url, property: EulerAxis, options?): degrees circle
---@field get fun(url, property: "euler", options?): Euler
---@field get fun(url, property: "fov", options?): radians fov 0..pi
---@field get fun(url, property: "angular_velocity", options?): Spin
---@field set fun(url, property, value, options?): nil
---@field set fun(url, property: EulerAxis, value: degrees circle, options?): nil
---@field set fun(url, property: "euler", value: Euler, options?): nil
---@field set fun(url, property: "fov", value: radians fov 0..pi, options?): nil
---@field set fun(url, property: "angular_velocity", value: Spin, options?): nil
---@field animate fun(url, property, playback, to, ...): nil
---@field animate fun(url, property: EulerAxis, playback, to: degrees circle, ...): nil does=tween(to)
---@field animate fun(url, property: "euler", playback, to: Euler, ...): nil does=tween(to)
---@field animate fun(url, property: "fov", playback, to: radians fov 0..pi, ...): nil does=tween(to)

---@class gui global
---@field get_euler fun(node): Euler
---@field set_euler fun(node, angles: Euler): nil
---@field set_rotation fun(node, rotation: quat): nil
---@field set_rotation fun(node, angles: Euler): nil
---@field get_fill_angle fun(node): degrees -360..360
---@field set_fill_angle fun(node, angle: degrees -360..360): nil
---@field get fun(node, property, options?)
---@field get fun(node, property: EulerAxis, options?): degrees
---@field get fun(node, property: "euler", options?): Euler
---@field set fun(node, property, value, options?): nil
---@field set fun(node, property: EulerAxis, value: degrees, options?): nil
---@field set fun(node, property: "euler", value: Euler, options?): nil
---@field get_position fun(node): vector3 point
---@field animate fun(node, property, to, ...): nil
---@field animate fun(node, property: EulerAxis|"fill_angle", to: degrees, ...): nil does=tween(to)
---@field animate fun(node, property: "euler", to: Euler, ...): nil does=tween(to)
-- Older versions give this name to the Euler angle, and newer ones to the quaternion's component.
---@field animate fun(node, property: "rotation.z", to: degrees unconfirmed, ...): nil does=tween(to)

---@class camera global
---@field get_fov fun(camera?): radians fov 0..pi
---@field set_fov fun(camera, fov: radians fov 0..pi): nil
---@field get_view fun(camera?): matrix4 view

---@class render global
---@field set_view fun(matrix: matrix4 view): nil

---@class msg global
---@field post fun(receiver, message, fields?): nil
---@field post fun(receiver, message: "set_camera", fields: {fov: radians fov 0..pi}): nil

---@alias JointProperties {reference_angle: radians, lower_angle: radians bounded, upper_angle: radians bounded, joint_angle: radians}

---@class physics global
---@field create_joint fun(kind, a, id, positionA: vector3, b, positionB: vector3, properties?: JointProperties): nil
---@field get_joint_properties fun(object, id): JointProperties
---@field set_joint_properties fun(object, id, properties: JointProperties): nil

---@class b2d.body global
---@field get_angle fun(body): radians anticlockwise circle
---@field set_transform fun(body, position: vector3 world point, angle: radians anticlockwise circle): nil
---@field get_angular_velocity fun(body): radians_per_second anticlockwise
---@field set_angular_velocity fun(body, velocity: radians_per_second anticlockwise): nil
---@field create_fixture fun(body, definition: {shape: {angle: radians}})

---@class b2d.fixture global
---@field set_shape fun(body, index: number, shape: {angle: radians}, updateMass?: boolean): nil

---@class b2d.joint global
---@field create_revolute|create_weld|create_prismatic fun(a, b, definition?: JointProperties)
---@field create_motor fun(a, b, definition?: {angular_offset: radians})
---@field get_joint_angle|get_reference_angle|get_angular_offset fun(joint): radians
---@field set_angular_offset|set_reference_angle fun(joint, angle: radians): nil

---@class factory global
---@field create fun(url, position?: vector3 point, rotation?: quat, properties?, scale?)
