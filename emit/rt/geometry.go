package rt

import "github.com/gimbal-lua/gimbal/emit/rt/maths"

// Vec2 is the Lua table {x=, y=}.
//
// Its fields and methods are at [maths.Vec2].
type Vec2 = maths.Vec2

// Vec3 is the Lua table {x=, y=, z=}, LÖVR's vector and nanos world's Vector.
//
// Its fields and methods are at [maths.Vec3].
type Vec3 = maths.Vec3

// Quat is the Lua table {x=, y=, z=, w=}, LÖVR's quaternion and nanos world's
// Quat. The zero value is not a rotation: the identity is Quat{W: 1}.
//
// Its fields and methods are at [maths.Quat].
type Quat = maths.Quat

// Rotator is nanos world's Rotator, in degrees. The frame is left-handed, with +X
// forward, +Y right and +Z up. A positive pitch lifts the nose, a positive yaw
// turns right, and a positive roll drops the right side.
//
// Its fields and methods are at [maths.Rotator].
type Rotator = maths.Rotator

// Rotate2D turns the point (x, y) anticlockwise by an angle in radians. The
// negated angle undoes it.
func Rotate2D(x, y, angle float64) (float64, float64) { return maths.Rotate2D(x, y, angle) }

// QuatFromBasis returns the rotation that sends +X, +Y and +Z to the orthonormal i, j and k.
func QuatFromBasis(i, j, k Vec3) Quat { return maths.QuatFromBasis(i, j, k) }

// RotatorFromBytes restores the result of [Rotator.Bytes], with angles in [0, 360).
func RotatorFromBytes(steps [3]uint8) Rotator { return maths.RotatorFromBytes(steps) }

// RotatorFromShorts restores the result of [Rotator.Shorts], with angles in [0, 360).
func RotatorFromShorts(steps [3]uint16) Rotator { return maths.RotatorFromShorts(steps) }
