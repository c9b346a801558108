package maths

import "math"

// Rotator is nanos world's Rotator, in degrees. The frame is left-handed, with +X
// forward, +Y right and +Z up. A positive pitch lifts the nose, a positive yaw
// turns right, and a positive roll drops the right side.
type Rotator struct{ Pitch, Yaw, Roll float64 }

// Add returns r + s, angle by angle. It does not wrap, nor compose two rotations.
func (r Rotator) Add(s Rotator) Rotator {
	return Rotator{r.Pitch + s.Pitch, r.Yaw + s.Yaw, r.Roll + s.Roll}
}

// Sub returns r - s, angle by angle. It does not wrap.
func (r Rotator) Sub(s Rotator) Rotator {
	return Rotator{r.Pitch - s.Pitch, r.Yaw - s.Yaw, r.Roll - s.Roll}
}

// Mul returns r * s, angle by angle.
func (r Rotator) Mul(s Rotator) Rotator {
	return Rotator{float64(r.Pitch * s.Pitch), float64(r.Yaw * s.Yaw), float64(r.Roll * s.Roll)}
}

// Scale returns r times s.
func (r Rotator) Scale(s float64) Rotator { return r.Mul(Rotator{s, s, s}) }

func (r Rotator) Each(f func(degrees float64) float64) Rotator {
	return Rotator{f(r.Pitch), f(r.Yaw), f(r.Roll)}
}

// Normalized is GetNormalized: each angle goes into (-180, 180].
func (r Rotator) Normalized() Rotator { return r.Each(NormalizeAxis) }

// IsZero reports whether each angle is 0. It does not wrap, so 360 is not zero.
func (r Rotator) IsZero() bool { return r == Rotator{} }

// IsNearlyZero reports whether each angle is within tolerance of 0, without
// wrapping. The engine's default is [NanosTolerance].
func (r Rotator) IsNearlyZero(tolerance float64) bool {
	return Vec3{r.Pitch, r.Yaw, r.Roll}.IsNearlyZero(tolerance)
}

// Equals reports whether each angle is within tolerance of that of s, whole turns aside.
func (r Rotator) Equals(s Rotator, tolerance float64) bool {
	return r.Sub(s).Normalized().IsNearlyZero(tolerance)
}

// Basis returns the forward, right and up vectors.
func (r Rotator) Basis() (forward, right, up Vec3) {
	sp, cp := Sincos(Rad(r.Pitch))
	sy, cy := Sincos(Rad(r.Yaw))
	sr, cr := Sincos(Rad(r.Roll))
	return Vec3{float64(cp * cy), float64(cp * sy), sp},
		Vec3{float64(sr*sp*cy) - float64(cr*sy), float64(sr*sp*sy) + float64(cr*cy), float64(-sr * cp)},
		Vec3{-(float64(cr*sp*cy) + float64(sr*sy)), float64(sr*cy) - float64(cr*sp*sy), float64(cr * cp)}
}

// Forward is GetForwardVector.
func (r Rotator) Forward() Vec3 {
	forward, _, _ := r.Each(clampAxis).Basis()
	return forward
}

// Right is GetRightVector.
func (r Rotator) Right() Vec3 {
	_, right, _ := r.Basis()
	return right
}

// Up is GetUpVector.
func (r Rotator) Up() Vec3 {
	_, _, up := r.Basis()
	return up
}

// Rotate is RotateVector.
func (r Rotator) Rotate(v Vec3) Vec3 { return v.FromBasis(r.Basis()) }

// Unrotate is UnrotateVector.
func (r Rotator) Unrotate(v Vec3) Vec3 { return v.ToBasis(r.Basis()) }

// Quat is Quaternion.
func (r Rotator) Quat() Quat {
	sp, cp := HalfSincos(Rad(clampAxis(r.Pitch)))
	sy, cy := HalfSincos(Rad(clampAxis(r.Yaw)))
	sr, cr := HalfSincos(Rad(clampAxis(r.Roll)))
	a, b, c, d := float64(cr*sp), float64(sr*cp), float64(cr*cp), float64(sr*sp)
	return Quat{float64(a*sy) - float64(b*cy), float64(-a*cy) - float64(b*sy),
		float64(c*sy) - float64(d*cy), float64(c*cy) + float64(d*sy)}
}

// Rotator is nanos world's Quat:Rotator, for q in that engine's frame. At a pitch
// of ±90 the orientation is right, but its split into yaw and roll is arbitrary.
func (q Quat) Rotator() Rotator {
	rise := float64(q.Z*q.X) - float64(q.W*q.Y)
	yaw := Deg(Atan2(TwiceSum(q.W, q.Z, q.X, q.Y), 1-TwiceSum(q.Y, q.Y, q.Z, q.Z)))
	if math.Abs(rise) > 0.4999995 {
		side := math.Copysign(1, rise)
		return Rotator{float64(side * 90), yaw, NormalizeAxis(float64(side*yaw) - Deg(2*Atan2(q.X, q.W)))}
	}
	return Rotator{Deg(Asin(float64(2 * rise))), yaw,
		Deg(Atan2(-TwiceSum(q.W, q.X, q.Y, q.Z), 1-TwiceSum(q.X, q.X, q.Y, q.Y)))}
}

// Bytes compresses pitch, yaw and roll to a byte each, as Unreal does for the
// network. Each is then within 0.703125 degrees, whole turns aside.
// An angle that is not finite becomes 0.
func (r Rotator) Bytes() [3]uint8 { return compressRotator[uint8](r) }

// Shorts is like [Rotator.Bytes], with 16 bits each and to within 0.00275 degrees.
func (r Rotator) Shorts() [3]uint16 { return compressRotator[uint16](r) }

// RotatorFromBytes restores the result of [Rotator.Bytes], with angles in [0, 360).
func RotatorFromBytes(steps [3]uint8) Rotator { return restoreRotator(steps) }

// RotatorFromShorts restores the result of [Rotator.Shorts], with angles in [0, 360).
func RotatorFromShorts(steps [3]uint16) Rotator { return restoreRotator(steps) }

func compressRotator[T uint8 | uint16](r Rotator) (steps [3]T) {
	perTurn := float64(^T(0)) + 1
	for i, degrees := range [...]float64{r.Pitch, r.Yaw, r.Roll} {
		if whole, ok := FloatToInt(math.Floor(Fmod(degrees, 360)*perTurn/360 + 0.5)); ok {
			steps[i] = T(whole)
		}
	}
	return steps
}

func restoreRotator[T uint8 | uint16](steps [3]T) Rotator {
	return Rotator{float64(steps[0]), float64(steps[1]), float64(steps[2])}.Scale(360 / (float64(^T(0)) + 1))
}

// clampAxis wraps degrees into [0, 360].
func clampAxis(degrees float64) float64 { return ModFloat(degrees, 360) }

// NormalizeAxis wraps degrees into (-180, 180].
func NormalizeAxis(degrees float64) float64 {
	wrapped := clampAxis(degrees)
	if wrapped > 180 {
		return wrapped - 360
	}
	return wrapped
}
