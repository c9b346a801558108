// Package rotation measures rotations that were obtained by running code: about
// which axes they turn, in which order, and where they point.
package rotation

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// Tolerance allows for constants that were written with four digits, like 3.142.
const Tolerance = 2e-3

// An Axis is a coordinate axis with a direction: -Z is the opposite of Z. Zero is none.
type Axis int8

// The positive axes.
const (
	X Axis = 1 + iota
	Y
	Z
)

// Identity is the rotation that turns nothing.
var Identity = rt.Quat{W: 1}

// Positive drops the direction.
func (a Axis) Positive() Axis { return max(a, -a) }

// Letter names the axis without its direction.
func (a Axis) Letter() string { return [...]string{"", "X", "Y", "Z"}[a.Positive()] }

func (a Axis) String() string {
	switch {
	case a < 0:
		return "-" + a.Letter()
	case a > 0:
		return "+" + a.Letter()
	}
	return ""
}

// Vector returns the unit vector along a.
func (a Axis) Vector() rt.Vec3 {
	var v [4]float64
	v[a.Positive()] = math.Copysign(1, float64(a))
	return rt.Vec3{X: v[X], Y: v[Y], Z: v[Z]}
}

// AxisOf returns the axis that v lies along, if any.
func AxisOf(v rt.Vec3) Axis {
	for a := -Z; a <= Z; a++ {
		if a != 0 && Parallel(v, a.Vector()) {
			return a
		}
	}
	return 0
}

// Parallel reports whether a and b point the same way.
func Parallel(a, b rt.Vec3) bool {
	return a.Dot(b) > 0 && a.Cross(b).Length() < Tolerance*a.Length()*b.Length()
}

// About returns the right-handed rotation by an angle in radians about a unit vector.
func About(axis rt.Vec3, angle float64) rt.Quat {
	sin, cos := rt.Sincos(angle / 2)
	return rt.Quat{X: axis.X * sin, Y: axis.Y * sin, Z: axis.Z * sin, W: cos}
}

// Mul returns the Hamilton product, in which b acts first.
func Mul(a, b rt.Quat) rt.Quat {
	u, v := vectorPart(a), vectorPart(b)
	sum := v.Scale(a.W).Add(u.Scale(b.W)).Add(u.Cross(v))
	return rt.Quat{X: sum.X, Y: sum.Y, Z: sum.Z, W: a.W*b.W - u.Dot(v)}
}

// Inverse returns the inverse of a unit quaternion.
func Inverse(q rt.Quat) rt.Quat { return rt.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W} }

// Apply turns v by a unit quaternion.
func Apply(q rt.Quat, v rt.Vec3) rt.Vec3 {
	twice := vectorPart(q).Cross(v).Scale(2)
	return v.Add(twice.Scale(q.W)).Add(vectorPart(q).Cross(twice))
}

func vectorPart(q rt.Quat) rt.Vec3 { return rt.Vec3{X: q.X, Y: q.Y, Z: q.Z} }

// Length returns the length of q as a vector of four numbers.
func Length(q rt.Quat) float64 { return math.Hypot(vectorPart(q).Length(), q.W) }

// IsUnit reports whether q is a rotation.
func IsUnit(q rt.Quat) bool { return math.Abs(Length(q)-1) < Tolerance }

// Step returns the shortest turn from a to b, in a's own frame: its direction
// is the axis, and its length the angle in radians.
func Step(a, b rt.Quat) rt.Vec3 {
	q := Mul(Inverse(a), b)
	sine := vectorPart(q).Length()
	if sine == 0 {
		return rt.Vec3{}
	}
	return vectorPart(q).Scale(math.Copysign(2*rt.Atan2(sine, math.Abs(q.W))/sine, q.W))
}

// Gap returns the angle in radians between two rotations.
func Gap(a, b rt.Quat) float64 { return Step(a, b).Length() }

// Same reports whether a and b are one rotation.
func Same(a, b rt.Quat) bool { return IsUnit(a) && IsUnit(b) && Gap(a, b) < 2*Tolerance }

// FromImages returns the rotation that sends the X, Y and Z axes to i, j and k, if there is one.
func FromImages(i, j, k rt.Vec3) (rt.Quat, bool) {
	// Each row is a multiple of the result, and the longest is the most exact.
	rows := [...]rt.Quat{
		{X: j.Z - k.Y, Y: k.X - i.Z, Z: i.Y - j.X, W: 1 + i.X + j.Y + k.Z},
		{X: 1 + i.X - j.Y - k.Z, Y: i.Y + j.X, Z: k.X + i.Z, W: j.Z - k.Y},
		{X: i.Y + j.X, Y: 1 - i.X + j.Y - k.Z, Z: j.Z + k.Y, W: k.X - i.Z},
		{X: k.X + i.Z, Y: j.Z + k.Y, Z: 1 - i.X - j.Y + k.Z, W: i.Y - j.X},
	}
	q := rows[0]
	for _, row := range rows[1:] {
		if Length(row) > Length(q) {
			q = row
		}
	}
	n := Length(q)
	q = rt.Quat{X: q.X / n, Y: q.Y / n, Z: q.Z / n, W: q.W / n}
	for n, image := range [...]rt.Vec3{i, j, k} {
		if !(Apply(q, Axis(n+1).Vector()).Distance(image) < Tolerance) {
			return q, false
		}
	}
	return q, true
}
