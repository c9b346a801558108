package rt

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// These functions are gimbal's definition of locust.control.controlMath. Its frame
// is right-handed with +Y up; a body's nose is +Z, and a camera looks along -Z.
// Its qmul and rotate are Quat.Mul and Quat.Rotate.

// LocustApproach moves value toward target by at most rate, and arrives exactly.
// A negative rate counts as 0.
func LocustApproach(value, target, rate float64) float64 {
	switch step := maths.Max(rate, 0); {
	case math.Abs(target-value) <= step:
		return target
	case target < value:
		return value - step
	default:
		return value + step
	}
}

// LocustLag returns the share of a gap to close in dt, for a time constant in
// seconds. The motion that results does not depend on the frame rate.
func LocustLag(dt, seconds float64) float64 {
	switch {
	case seconds <= 0:
		return 1
	case dt <= 0:
		return 0
	}
	return 1 - maths.Exp(-dt/seconds)
}

// LocustAngleTo returns the shortest turn between two angles in radians, in (-π, π].
func LocustAngleTo(from, to float64) float64 {
	turn := WrapTau(to - from)
	if turn > maths.Pi {
		return turn - maths.Tau
	}
	return turn
}

// LocustYawPitchRoll returns a body's orientation: yaw about world +Y, then pitch,
// which climbs when positive, then roll about the nose.
func LocustYawPitchRoll(yaw, pitch, roll float64) Quat {
	return maths.EulerYXZ(-pitch, yaw, roll)
}

// LocustLookRotation returns the rotation that makes a camera look along direction,
// with the up vector of a body that flies that way with that roll. A zero direction
// gives the identity.
func LocustLookRotation(direction Vec3, roll float64) Quat {
	if direction == (Vec3{}) {
		return Quat{W: 1}
	}
	heading := 0.0
	if direction.X != 0 || direction.Z != 0 {
		heading = maths.Atan2(direction.X, direction.Z)
	}
	return LocustYawPitchRoll(heading+maths.Pi, -maths.Atan2(direction.Y, Hypot(direction.X, direction.Z)), -roll)
}

// A LocustCamera looks along the -Z of its rotation.
type LocustCamera struct {
	Position Vec3
	Rotation Quat
}

// A LocustFrame tells where a sphere sits in a camera's picture.
type LocustFrame struct {
	ScreenY float64 // 0 at the centre, 1 at the top edge and -1 at the bottom
	Fill    float64 // the diameter, as a share of the picture's height
	Behind  bool    // the centre is not in front of the camera; the numbers are then 0
}

// LocustFraming places a sphere in the picture of a camera whose vertical field
// of view is given in degrees.
func LocustFraming(camera LocustCamera, fovDegrees float64, centre Vec3, radius float64) LocustFrame {
	seen := camera.Rotation.Unrotate(centre.Sub(camera.Position))
	if seen.Z >= 0 {
		return LocustFrame{Behind: true}
	}
	halfHeight := -seen.Z * maths.Tan(float64(maths.Rad(fovDegrees)*0.5))
	return LocustFrame{ScreenY: seen.Y / halfHeight, Fill: radius / halfHeight}
}
