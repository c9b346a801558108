package rt

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// Bearing returns the direction of an offset in radians clockwise from north, in [-π, π].
func Bearing(east, north float64) float64 { return maths.Atan2(east, north) }

// RollFromTilts returns a vehicle's roll in [-π, π], positive when its left side
// rises. Each tilt is how far a sensor that faces left, forward or up points above
// the horizon, in radians; only the sign of up counts. Sensor noise never gives NaN.
func RollFromTilts(left, forward, up float64) float64 {
	roll := maths.Asin(Clamp(maths.Sin(left)/maths.Cos(forward), -1, 1))
	if up < 0 {
		return math.Copysign(maths.Pi, roll) - roll
	}
	return roll
}

// UpTilt returns the tilt of an upright vehicle's upward axis from those of its
// side and forward axes, in radians. Sensor noise never gives NaN.
func UpTilt(side, forward float64) float64 {
	return maths.Asin(math.Sqrt(maths.Max(1-maths.Square(maths.Sin(side))-maths.Square(maths.Sin(forward)), 0)))
}

// Rotate3D turns v, in a frame with X right, Y up and Z ahead, by three angles in
// radians: first roll (+Y toward +X), then elevation (+Z toward +Y), then azimuth
// (+Z toward +X).
func Rotate3D(v Vec3, azimuth, elevation, roll float64) Vec3 {
	v.Y, v.X = maths.Rotate2D(v.Y, v.X, roll)
	v.Z, v.Y = maths.Rotate2D(v.Z, v.Y, elevation)
	v.Z, v.X = maths.Rotate2D(v.Z, v.X, azimuth)
	return v
}

// Unrotate3D undoes [Rotate3D] with the same angles.
func Unrotate3D(v Vec3, azimuth, elevation, roll float64) Vec3 {
	v.Z, v.X = maths.Rotate2D(v.Z, v.X, -azimuth)
	v.Z, v.Y = maths.Rotate2D(v.Z, v.Y, -elevation)
	v.Y, v.X = maths.Rotate2D(v.Y, v.X, -roll)
	return v
}

// BasisFromEuler returns a vehicle's right, up and forward axes in the world, from
// the Euler angles of a Stormworks physics sensor. They are the columns of Rz·Ry·Rx.
func BasisFromEuler(x, y, z float64) (i, j, k Vec3) {
	sx, cx := maths.Sincos(x)
	sy, cy := maths.Sincos(y)
	sz, cz := maths.Sincos(z)
	aboutZ := func(x, y, z float64) Vec3 {
		return Vec3{X: float64(x*cz) - float64(y*sz), Y: float64(x*sz) + float64(y*cz), Z: z}
	}
	return Vec3{X: float64(cy * cz), Y: float64(cy * sz), Z: -sy},
		aboutZ(sx*sy, cx, float64(sx*cy)), aboutZ(cx*sy, -sx, float64(cx*cy))
}

// A Triangle is a piece of ground, with Y up.
type Triangle [3]Vec3

// Contains reports whether (x, z) lies on the triangle as seen from above, edges
// included. The corners may go either way round. One with no area contains nothing.
func (t Triangle) Contains(x, z float64) bool {
	corner := func(i int) Vec2 { return Vec2{X: t[i].X - x, Y: t[i].Z - z} }
	a, b, c := corner(0).Cross(corner(1)), corner(1).Cross(corner(2)), corner(2).Cross(corner(0))
	return a+b+c != 0 && (a >= 0 && b >= 0 && c >= 0 || a <= 0 && b <= 0 && c <= 0)
}

// Slope returns how much the triangle's plane rises for each unit along X and
// along Z. It is not finite for a vertical triangle.
func (t Triangle) Slope() (alongX, alongZ float64) {
	normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
	return -normal.X / normal.Y, -normal.Z / normal.Y
}

// Height returns the Y of the triangle's plane at (x, z).
func (t Triangle) Height(x, z float64) float64 {
	alongX, alongZ := t.Slope()
	return t[0].Y + float64(alongX*(x-t[0].X)) + float64(alongZ*(z-t[0].Z))
}
