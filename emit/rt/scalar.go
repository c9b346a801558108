package rt

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// Sign returns -1 below zero and 1 otherwise, as Stormworks' sgn does.
func Sign(x float64) float64 { return float64(SignInt(x)) }

// SignInt is [Sign] as an integer.
func SignInt(x float64) int64 {
	if x < 0 {
		return -1
	}
	return 1
}

// Signum returns -1 below zero, 1 above it, and 0 for zero and NaN.
func Signum(x float64) float64 { return float64(SignumInt(x)) }

// SignumInt is [Signum] as an integer.
func SignumInt(x float64) int64 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}

// Clamp limits x to [low, high], as min(max(x, low), high) does. NaN stays NaN.
//
// The other clamps differ from it only for NaN, for zeros of opposite signs and
// when low > high. Most are named for the order in which they write x, low and high.
func Clamp(x, low, high float64) float64 { return maths.Min(maths.Max(x, low), high) }

// ClampXHL is [Clamp] written as max(min(x, high), low).
func ClampXHL(x, low, high float64) float64 { return maths.Max(maths.Min(x, high), low) }

// ClampLHX is [Clamp] written as max(low, min(high, x)).
func ClampLHX(x, low, high float64) float64 { return maths.Max(low, maths.Min(high, x)) }

// ClampLXH is [Clamp] written as max(low, min(x, high)).
func ClampLXH(x, low, high float64) float64 { return maths.Max(low, maths.Min(x, high)) }

// ClampHLX is [Clamp] written as min(high, max(low, x)).
func ClampHLX(x, low, high float64) float64 { return maths.Min(high, maths.Max(low, x)) }

// ClampIf is [Clamp] written as a test against low, then one against high.
func ClampIf(x, low, high float64) float64 {
	if x < low {
		return low
	}
	return maths.Min(x, high)
}

// Lerp returns a + (b-a)*t. It does not clamp t.
func Lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }

// LerpWeighted is [Lerp] written as a*(1-t) + b*t, which gives exactly b at t = 1.
func LerpWeighted(a, b, t float64) float64 { return float64(a*(1-t)) + float64(b*t) }

// Hypot returns sqrt(x^2 + y^2). Unlike math.Hypot, it rounds as that formula does.
func Hypot(x, y float64) float64 { return Vec2{X: x, Y: y}.Length() }

// Hypot3 returns sqrt(x^2 + y^2 + z^2).
func Hypot3(x, y, z float64) float64 { return Vec3{X: x, Y: y, Z: z}.Length() }

// WrapTau wraps radians into [0, 2π], as x % 2π does. Only rounding gives 2π itself.
func WrapTau(x float64) float64 { return maths.ModFloat(x, maths.Tau) }

// WrapTauFloor is [WrapTau] written as x - 2π*floor(x/2π), with the floor an integer.
func WrapTauFloor(x float64) float64 {
	turns := math.Floor(x/maths.Tau) + 0 // an integer has no negative zero
	return x - float64(maths.Tau*turns)
}

// WrapTau51 is [WrapTau] with the % of [ModFloat51].
func WrapTau51(x float64) float64 { return maths.ModFloat51(x, maths.Tau) }

// WrapPi wraps radians into [-π, π], as (x-π) % 2π - π does. Of the difference of
// two headings, it gives the shortest turn. The other forms differ in their last bits.
func WrapPi(x float64) float64 { return maths.ModFloatOutside(x-maths.Pi, maths.Tau) - maths.Pi }

// WrapPiPlus is [WrapPi] written as (x+π) % 2π - π.
func WrapPiPlus(x float64) float64 { return maths.ModFloat(x+maths.Pi, maths.Tau) - maths.Pi }

// WrapPiFloor is [WrapPi] written as x - 2π - 2π*floor((x-π)/2π).
func WrapPiFloor(x float64) float64 {
	return x - maths.Tau - float64(maths.Tau*math.Floor((x-maths.Pi)/maths.Tau))
}

// WrapPi51 is [WrapPi] with the % of [ModFloat51].
func WrapPi51(x float64) float64 { return maths.ModFloat51(x-maths.Pi, maths.Tau) - maths.Pi }

// WrapPiPlus51 is [WrapPiPlus] with the % of [ModFloat51].
func WrapPiPlus51(x float64) float64 { return maths.ModFloat51(x+maths.Pi, maths.Tau) - maths.Pi }

// Wrap360 wraps degrees into [0, 360], as x % 360 does.
func Wrap360(x float64) float64 { return maths.ModFloat(x, 360) }

// Wrap180 wraps degrees into [-180, 180], as (x+180) % 360 - 180 does.
func Wrap180(x float64) float64 { return maths.ModFloat(x+180, 360) - 180 }

// WrapHalfTurn wraps turns into [-0.5, 0.5], as (x+0.5) % 1 - 0.5 does.
func WrapHalfTurn(x float64) float64 { return maths.ModFloat(x+0.5, 1) - 0.5 }
