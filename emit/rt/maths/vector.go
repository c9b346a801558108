package maths

import "math"

// Vec2 is the Lua table {x=, y=}.
type Vec2 struct{ X, Y float64 }

// Vec3 is the Lua table {x=, y=, z=}, LÖVR's vector and nanos world's Vector.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Scale returns v times s.
func (v Vec2) Scale(s float64) Vec2 { return Vec2{float64(v.X * s), float64(v.Y * s)} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the z of the cross product: positive when w is anticlockwise of v.
func (v Vec2) Cross(w Vec2) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Length returns the distance from the origin.
func (v Vec2) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Distance returns the length of v - w.
func (v Vec2) Distance(w Vec2) float64 { return v.Sub(w).Length() }

// Unit returns v divided by its length. The zero vector stays zero.
func (v Vec2) Unit() Vec2 {
	length := v.Length()
	if length == 0 {
		return v
	}
	return Vec2{v.X / length, v.Y / length}
}

// Rotate turns v anticlockwise, from +X toward +Y, by an angle in radians.
func (v Vec2) Rotate(angle float64) Vec2 {
	x, y := Rotate2D(v.X, v.Y, angle)
	return Vec2{x, y}
}

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Neg returns -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float64) Vec3 {
	return Vec3{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)}
}

// Shrink returns v divided by s.
func (v Vec3) Shrink(s float64) Vec3 { return Vec3{v.X / s, v.Y / s, v.Z / s} }

// Mul multiplies component by component.
func (v Vec3) Mul(w Vec3) Vec3 {
	return Vec3{float64(v.X * w.X), float64(v.Y * w.Y), float64(v.Z * w.Z)}
}

// Div divides component by component.
func (v Vec3) Div(w Vec3) Vec3 { return Vec3{v.X / w.X, v.Y / w.Y, v.Z / w.Z} }

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float64 {
	return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z)
}

// Cross returns the cross product v × w.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// LengthSquared returns v · v.
func (v Vec3) LengthSquared() float64 { return v.Dot(v) }

// Length returns the distance from the origin.
func (v Vec3) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Distance returns the length of v - w.
func (v Vec3) Distance(w Vec3) float64 { return v.Sub(w).Length() }

// Unit returns v divided by its length. The zero vector stays zero.
func (v Vec3) Unit() Vec3 {
	length := v.Length()
	if length == 0 {
		return v
	}
	return v.Shrink(length)
}

// IsNearlyZero reports whether each component is within tolerance of 0.
func (v Vec3) IsNearlyZero(tolerance float64) bool {
	return math.Abs(v.X) <= tolerance && math.Abs(v.Y) <= tolerance && math.Abs(v.Z) <= tolerance
}

// Lerp returns v + (w-v)*t. It does not clamp t.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 { return v.Add(w.Sub(v).Scale(t)) }

// Project returns the part of v that lies along onto, or zero if onto is zero.
func (v Vec3) Project(onto Vec3) Vec3 {
	unit := onto.Unit()
	return unit.Scale(v.Dot(unit))
}

// Angle returns the angle between v and w in radians, in [0, π]. Unlike the
// arccosine of a dot product, it is never NaN for parallel vectors.
func (v Vec3) Angle(w Vec3) float64 { return Atan2(v.Cross(w).Length(), v.Dot(w)) }

// SignedAngle is [Vec3.Angle], negated when v × w points away from axis.
func (v Vec3) SignedAngle(w, axis Vec3) float64 {
	if v.Cross(w).Dot(axis) < 0 {
		return -v.Angle(w)
	}
	return v.Angle(w)
}

// ToBasis expresses a world vector in the orthonormal basis i, j, k.
func (v Vec3) ToBasis(i, j, k Vec3) Vec3 { return Vec3{v.Dot(i), v.Dot(j), v.Dot(k)} }

// FromBasis turns a vector given in the basis i, j, k into a world vector.
func (v Vec3) FromBasis(i, j, k Vec3) Vec3 {
	return i.Scale(v.X).Add(j.Scale(v.Y)).Add(k.Scale(v.Z))
}

// Rotate2D turns the point (x, y) anticlockwise by an angle in radians. The
// negated angle undoes it.
func Rotate2D(x, y, angle float64) (float64, float64) {
	sin, cos := Sincos(angle)
	return float64(x*cos) - float64(y*sin), float64(x*sin) + float64(y*cos)
}
