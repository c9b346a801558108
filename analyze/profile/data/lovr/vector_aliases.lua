-- The names of LÖVR 0.18 and before, which now stand for the immutable types.

vec2, vec3, vec4 = vector, vector, vector
Vec2, Vec3, Vec4 = vector, vector, vector
quat, Quat = quaternion, quaternion
