package maths

import "math"

// Quat is the Lua table {x=, y=, z=, w=}, LÖVR's quaternion and nanos world's
// Quat. The zero value is not a rotation: the identity is Quat{W: 1}.
type Quat struct{ X, Y, Z, W float64 }

func (q Quat) Axis() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Add returns q + r, component by component.
func (q Quat) Add(r Quat) Quat { return Quat{q.X + r.X, q.Y + r.Y, q.Z + r.Z, q.W + r.W} }

// Sub returns q - r, component by component.
func (q Quat) Sub(r Quat) Quat { return Quat{q.X - r.X, q.Y - r.Y, q.Z - r.Z, q.W - r.W} }

// Scale returns q times s.
func (q Quat) Scale(s float64) Quat {
	return Quat{float64(q.X * s), float64(q.Y * s), float64(q.Z * s), float64(q.W * s)}
}

// Mul returns the Hamilton product: the rotation r, followed by q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		float64(q.W*r.X) + float64(q.X*r.W) + float64(q.Y*r.Z) - float64(q.Z*r.Y),
		float64(q.W*r.Y) + float64(q.Y*r.W) + float64(q.Z*r.X) - float64(q.X*r.Z),
		float64(q.W*r.Z) + float64(q.Z*r.W) + float64(q.X*r.Y) - float64(q.Y*r.X),
		float64(q.W*r.W) - float64(q.X*r.X) - float64(q.Y*r.Y) - float64(q.Z*r.Z),
	}
}

// Conjugate returns the opposite rotation of a unit quaternion.
func (q Quat) Conjugate() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Dot returns the four-dimensional dot product.
func (q Quat) Dot(r Quat) float64 {
	return float64(q.X*r.X) + float64(q.Y*r.Y) + float64(q.Z*r.Z) + float64(q.W*r.W)
}

// Length returns the square root of q · q, which is 1 for a rotation.
func (q Quat) Length() float64 { return math.Sqrt(q.Dot(q)) }

// Unit returns q divided by its length. The zero quaternion gives the identity.
func (q Quat) Unit() Quat {
	length := q.Length()
	if length == 0 {
		return Quat{W: 1}
	}
	return Quat{q.X / length, q.Y / length, q.Z / length, q.W / length}
}

// Rotate turns v by a unit quaternion.
func (q Quat) Rotate(v Vec3) Vec3 {
	twist := q.Axis().Cross(v).Scale(2)
	return v.Add(twist.Scale(q.W)).Add(q.Axis().Cross(twist))
}

// Unrotate undoes [Quat.Rotate].
func (q Quat) Unrotate(v Vec3) Vec3 { return q.Conjugate().Rotate(v) }

// Basis returns where a unit quaternion sends +X, +Y and +Z.
func (q Quat) Basis() (i, j, k Vec3) {
	return q.Rotate(Vec3{X: 1}), q.Rotate(Vec3{Y: 1}), q.Rotate(Vec3{Z: 1})
}

// QuatFromBasis returns the rotation that sends +X, +Y and +Z to the orthonormal i, j and k.
func QuatFromBasis(i, j, k Vec3) Quat {
	// Each case solves first for a component that is far from zero.
	var q Quat
	var large *float64
	switch {
	case k.Z < 0 && i.X > j.Y:
		q, large = Quat{1 + i.X - j.Y - k.Z, i.Y + j.X, k.X + i.Z, j.Z - k.Y}, &q.X
	case k.Z < 0:
		q, large = Quat{i.Y + j.X, 1 - i.X + j.Y - k.Z, j.Z + k.Y, k.X - i.Z}, &q.Y
	case i.X < -j.Y:
		q, large = Quat{k.X + i.Z, j.Z + k.Y, 1 - i.X - j.Y + k.Z, i.Y - j.X}, &q.Z
	default:
		q, large = Quat{j.Z - k.Y, k.X - i.Z, i.Y - j.X, 1 + i.X + j.Y + k.Z}, &q.W
	}
	return q.Scale(0.5 / math.Sqrt(*large))
}

// HalfSincos returns the sine and cosine of half an angle in radians.
func HalfSincos(angle float64) (sin, cos float64) { return Sincos(float64(angle * 0.5)) }

// EulerYXZ is Ry(y) ⊗ Rx(x) ⊗ Rz(z).
func EulerYXZ(x, y, z float64) Quat {
	sx, cx := HalfSincos(x)
	sy, cy := HalfSincos(y)
	sz, cz := HalfSincos(z)
	a, b, c, d := float64(cy*sx), float64(sy*cx), float64(sy*sx), float64(cy*cx)
	return Quat{float64(a*cz) + float64(b*sz), float64(b*cz) - float64(a*sz),
		float64(d*sz) - float64(c*cz), float64(d*cz) + float64(c*sz)}
}

// TwiceSum returns 2(ab + cd), of which the entries of a rotation matrix are made.
func TwiceSum(a, b, c, d float64) float64 { return float64(2 * (float64(a*b) + float64(c*d))) }
