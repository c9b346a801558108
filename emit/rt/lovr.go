package rt

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// LÖVR is right-handed, with +Y up and -Z forward, and uses radians. These
// functions give what its quaternion module gives, faults included. Its other
// operations are methods of Vec3 and Quat.

// LovrAngleAxis is quaternion.angleaxis. The axis may have any length; a zero one gives the identity.
func LovrAngleAxis(angle float64, axis Vec3) Quat {
	length := axis.Length()
	if !(length > 0) {
		return Quat{W: 1}
	}
	sin, cos := maths.HalfSincos(angle)
	axis = axis.Scale(sin / length)
	return Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: cos}
}

// LovrToAngleAxis is quaternion.toangleaxis. The angle is in [0, 2π], and the
// identity has a zero axis. As in LÖVR, all is NaN once |q.W| has drifted past 1.
func LovrToAngleAxis(q Quat) (angle float64, axis Vec3) {
	angle, sin := float64(2*maths.Acos(q.W)), math.Sqrt(1-maths.Square(q.W))
	if sin < 1e-6 {
		return angle, q.Axis()
	}
	return angle, q.Axis().Scale(1 / sin)
}

// LovrEuler is quaternion.euler: roll, then pitch, then yaw. A positive pitch
// looks up, and a positive yaw turns left.
func LovrEuler(pitch, yaw, roll float64) Quat { return maths.EulerYXZ(pitch, yaw, roll) }

// LovrToEuler is quaternion.toeuler. As in LÖVR, the yaw may reach ±2π at a pole.
func LovrToEuler(q Quat) (pitch, yaw, roll float64) {
	rise, pole := float64(q.X*q.W)-float64(q.Y*q.Z), (0.5-1e-6)*q.Dot(q)
	if math.Abs(rise) > pole {
		side := Sign(rise)
		return float64(side * (maths.Pi / 2)), float64(side * 2 * maths.Atan2(q.Y, q.X)), 0
	}
	return maths.Asin(float64(2 * rise)),
		maths.Atan2(maths.TwiceSum(q.W, q.Y, q.Z, q.X), 1-maths.TwiceSum(q.X, q.X, q.Y, q.Y)),
		maths.Atan2(maths.TwiceSum(q.W, q.Z, q.X, q.Y), 1-maths.TwiceSum(q.Z, q.Z, q.X, q.X))
}

// LovrDirection is quaternion.direction: where q sends -Z.
func LovrDirection(q Quat) Vec3 {
	return Vec3{X: maths.TwiceSum(-q.X, q.Z, -q.W, q.Y), Y: maths.TwiceSum(q.W, q.X, -q.Y, q.Z),
		Z: float64(2*maths.Square(q.X)) - 1 + float64(2*maths.Square(q.Y))}
}

// LovrBetween is quaternion.between: the shortest rotation from one unit vector to
// another. As in LÖVR, opposite vectors give the identity, and so may long ones.
func LovrBetween(from, to Vec3) Quat {
	cos := from.Dot(to)
	if math.Abs(cos) > 0.99999 {
		return Quat{W: 1}
	}
	axis := from.Cross(to)
	return Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: 1 + cos}.Unit()
}

// LovrLookDir is quaternion.lookdir: it sends -Z along direction, with +Y as near
// to up as can be. LÖVR's default for up is Vec3{Y: 1}. A zero direction gives the identity.
func LovrLookDir(direction, up Vec3) Quat {
	if direction.Length() == 0 {
		return Quat{W: 1}
	}
	back := direction.Neg().Unit()
	right := up.Cross(back)
	if right.Length() == 0 {
		right = Vec3{X: back.Z, Y: 0, Z: -back.X}
		if math.Abs(back.X) < 0.9 {
			right = Vec3{X: 0, Y: back.Z, Z: -back.Y}
		}
	}
	right = right.Unit()
	return maths.QuatFromBasis(right, back.Cross(right), back)
}

// LovrSlerp is quaternion.slerp. It goes the short way by negating a, and does not clamp t.
func LovrSlerp(a, b Quat, t float64) Quat {
	dot := a.Dot(b)
	if math.Abs(dot) >= 1 {
		return a
	}
	a = a.Scale(Sign(dot))
	sin := math.Sqrt(1 - maths.Square(dot))
	if sin < 0.05 {
		return a.Scale(1 - t).Add(b.Scale(t)).Unit()
	}
	angle := maths.Acos(math.Abs(dot))
	return a.Scale(maths.Sin((1-t)*angle) / sin).Add(b.Scale(maths.Sin(t*angle) / sin))
}

// LovrRotate is quaternion * vector. Unlike [Quat.Rotate], it scales v by q's squared length.
func LovrRotate(q Quat, v Vec3) Vec3 {
	axis := q.Axis()
	return v.Scale(maths.Square(q.W) - axis.Dot(axis)).Add(axis.Scale(2 * axis.Dot(v))).Add(axis.Cross(v).Scale(2 * q.W))
}
