package rt

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// These functions give what nanos world's Lua library gives, faults included.
// Its other operations are methods of Vec3, Quat and Rotator.

// NanosTolerance is the default of each tolerance in nanos world.
const NanosTolerance = 1e-6

// NanosSafeNormal is Vector:GetSafeNormal: zero if the squared length is below tolerance.
func NanosSafeNormal(v Vec3, tolerance float64) Vec3 {
	if squared := v.Dot(v); squared < tolerance && squared != 1 {
		return Vec3{}
	}
	return v.Scale(1 / v.Length())
}

// NanosNormalizeQuat is Quat:Normalize: the identity if the squared length is below tolerance.
func NanosNormalizeQuat(q Quat, tolerance float64) Quat {
	if q.Dot(q) >= tolerance {
		return q.Scale(1 / q.Length())
	}
	return Quat{W: 1}
}

// NanosOrientationRotator is Vector:ToOrientationRotator: it faces along v, with no roll.
func NanosOrientationRotator(v Vec3) Rotator {
	return Rotator{Pitch: maths.Deg(maths.Atan2(v.Z, Hypot(v.X, v.Y))), Yaw: maths.Deg(maths.Atan2(v.Y, v.X)), Roll: 0}
}

// NanosOrientationQuat is Vector:ToOrientationQuat: it faces along v, with no roll.
func NanosOrientationQuat(v Vec3) Quat {
	sp, cp := maths.HalfSincos(maths.Atan2(v.Z, Hypot(v.X, v.Y)))
	sy, cy := maths.HalfSincos(maths.Atan2(v.Y, v.X))
	return Quat{X: float64(sp * sy), Y: float64(-sp * cy), Z: float64(cp * sy), W: float64(cp * cy)}
}

// NanosRandomRotator is Rotator.Random, whose default range is -180 to 180.
// It calls random, which returns numbers in [0, 1), for pitch, yaw and, if wanted, roll.
func NanosRandomRotator(random func() float64, withRoll bool, low, high float64) Rotator {
	r := Rotator{Pitch: Lerp(low, high, random()), Yaw: Lerp(low, high, random())}
	if withRoll {
		r.Roll = Lerp(low, high, random())
	}
	return r
}

// NanosRound is NanosMath.Round. Halves go up.
func NanosRound(value float64, decimals int) float64 {
	scale := maths.Pow(10, float64(decimals))
	return (math.Floor(float64(value*scale)+0.5) + 0) / scale // an integer has no negative zero
}

// NanosNormalizeAxis is NanosMath.NormalizeAxis: degrees in (-180, 180]. ClampAxis is [Wrap360].
func NanosNormalizeAxis(degrees float64) float64 { return maths.NormalizeAxis(degrees) }

// NanosFInterpTo is NanosMath.FInterpTo. As in the engine, it never snaps to a target below.
func NanosFInterpTo(current, target, dt, speed float64) float64 {
	if speed <= 0 || math.Sqrt(target-current) < 1e-5 {
		return target
	}
	return Lerp(current, target, Clamp(dt*speed, 0, 1))
}

// NanosVInterpTo is NanosMath.VInterpTo.
func NanosVInterpTo(current, target Vec3, dt, speed float64) Vec3 {
	if speed <= 0 || target.Sub(current).IsNearlyZero(NanosTolerance) {
		return target
	}
	return current.Lerp(target, Clamp(dt*speed, 0, 1))
}

// NanosRInterpTo is NanosMath.RInterpTo. Each angle goes the short way.
func NanosRInterpTo(current, target Rotator, dt, speed float64) Rotator {
	gap := target.Sub(current).Normalized()
	if speed <= 0 || gap.IsNearlyZero(NanosTolerance) {
		return target
	}
	return current.Add(gap.Scale(Clamp(dt*speed, 0, 1))).Normalized()
}

// NanosVInterpConstantTo is NanosMath.VInterpConstantTo. As in the engine, it
// stalls within a step of the target, and jumps there when the step is 0.
func NanosVInterpConstantTo(current, target Vec3, dt, speed float64) Vec3 {
	gap, step := target.Sub(current), speed*dt
	switch distance := gap.Length(); {
	case distance > step && step > 0:
		return current.Add(gap.Shrink(distance).Scale(step))
	case distance > step:
		return target
	}
	return current
}

// NanosRInterpConstantTo is NanosMath.RInterpConstantTo for two distinct objects.
// As in the engine, it returns the step alone, without adding current.
func NanosRInterpConstantTo(current, target Rotator, dt, speed float64) Rotator {
	switch {
	case dt == 0:
		return current
	case speed <= 0:
		return target
	}
	step := speed * dt
	limited := func(degrees float64) float64 { return Clamp(degrees, -step, step) }
	return target.Sub(current).Normalized().Each(limited).Normalized()
}

// A NanosActor is what an actor's GetLocation, GetRotation and GetScale return.
type NanosActor struct {
	Location Vec3
	Rotation Rotator
	Scale    Vec3
}

// NanosRelativeTo is NanosMath.RelativeTo: a pose in the world as the actor sees it.
func NanosRelativeTo(location Vec3, rotation Rotator, actor NanosActor) (Vec3, Rotator) {
	undo := actor.Rotation.Quat().Conjugate()
	return undo.Rotate(location.Sub(actor.Location)).Div(actor.Scale), undo.Mul(rotation.Quat()).Rotator()
}

// NanosLocalToWorld is NanosMath.LocalToWorld. As in the engine, it scales along
// the world's axes and adds the rotators, so it does not undo [NanosRelativeTo].
func NanosLocalToWorld(location Vec3, rotation Rotator, actor NanosActor) (Vec3, Rotator) {
	facing := actor.Rotation
	return actor.Location.
		Add(facing.Forward().Mul(actor.Scale).Scale(location.X)).
		Add(facing.Right().Mul(actor.Scale).Scale(location.Y)).
		Add(facing.Up().Mul(actor.Scale).Scale(location.Z)), facing.Add(rotation)
}
