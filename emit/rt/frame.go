package rt

import "github.com/gimbal-lua/gimbal/emit/rt/maths"

// A Frame is an engine's choice of axes and of a unit of length. Conversions keep
// what is right, up and forward for an object that has not been rotated.
type Frame struct {
	Right, Up, Forward Vec3    // three different unit axes
	Metres             float64 // the length of one unit
}

// FrameStormworks is the physics frame of Stormworks: X east, Y up and Z north.
// The game's GPS and map call north Y.
func FrameStormworks() Frame { return Frame{Vec3{X: 1}, Vec3{Y: 1}, Vec3{Z: 1}, 1} }

// FrameLovr is the frame of LÖVR. It is also that of a camera in controlMath.
func FrameLovr() Frame { return Frame{Vec3{X: 1}, Vec3{Y: 1}, Vec3{Z: -1}, 1} }

// FrameNanos is the frame of nanos world, in centimetres.
func FrameNanos() Frame { return Frame{Vec3{Y: 1}, Vec3{Z: 1}, Vec3{X: 1}, 0.01} }

// FrameLocust is the frame of a body in controlMath, whose nose is +Z.
func FrameLocust() Frame { return Frame{Vec3{X: -1}, Vec3{Y: 1}, Vec3{Z: 1}, 1} }

// ConvertDirection expresses v in another frame's axes, and keeps its length.
func ConvertDirection(v Vec3, from, to Frame) Vec3 {
	return v.ToBasis(from.Right, from.Up, from.Forward).FromBasis(to.Right, to.Up, to.Forward)
}

// ConvertPosition expresses a position or a velocity in another frame's axes and unit.
func ConvertPosition(v Vec3, from, to Frame) Vec3 {
	return ConvertDirection(v, from, to).Scale(from.Metres / to.Metres)
}

// ConvertRotation expresses the same turn in another frame.
func ConvertRotation(q Quat, from, to Frame) Quat {
	// A mirror reverses the sense of a turn about the mirrored axis.
	axis := ConvertDirection(q.Axis(), from, to).Scale(from.handedness() * to.handedness())
	return Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: q.W}
}

// handedness is 1 for a left-handed frame, and -1 for a right-handed one.
func (f Frame) handedness() float64 { return f.Right.Cross(f.Up).Dot(f.Forward) }

// StormworksEuler returns the rotation that a physics sensor's Euler angles stand
// for, from the vehicle's frame to the world's: Rz ⊗ Ry ⊗ Rx, in radians.
func StormworksEuler(x, y, z float64) Quat { return maths.QuatFromBasis(BasisFromEuler(x, y, z)) }

// StormworksToEuler undoes [StormworksEuler] for a unit quaternion, with y in [-π/2, π/2].
// At either end of that range, only x - z or x + z is fixed, and z is 0.
func StormworksToEuler(q Quat) (x, y, z float64) {
	i, j, k := q.Basis()
	level := Hypot(i.X, i.Y)
	if y = maths.Atan2(-i.Z, level); level < 1e-8 {
		return maths.Atan2(-k.Y, j.Y), y, 0
	}
	return maths.Atan2(j.Z, k.Z), y, maths.Atan2(i.Y, i.X)
}
