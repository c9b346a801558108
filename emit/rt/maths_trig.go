package rt

import (
	"math"
	"math/bits"
)

// An angle is a whole number of steps, 256 to the turn, and a remainder.
const (
	stepsPerRadian = 128 / math.Pi
	quarterTurn    = 64

	// A step in two parts. The first has 33 bits, so up to 2^20 times it is exact.
	stepHead = 0x1.921fb544p-6
	stepRest = math.Pi/128 - stepHead

	// A step in three parts, for results near zero and for larger angles.
	step1 = 0x1.921fb54442d18p-6
	step2 = 0x1.1a62633145c07p-60
	step3 = math.Pi/128 - step1 - step2

	// Below the root of this, the error of the two-part step would show in a result.
	nearZeroSquared = 0x1p-24
)

// Sin returns the sine of x radians.
func Sin(x float64) float64 { return shiftedSine(x, 0) }

// Cos returns the cosine of x radians.
func Cos(x float64) float64 { return shiftedSine(x, quarterTurn) }

// shiftedSine returns the sine of x radians plus shift steps.
func shiftedSine(x float64, shift uint8) float64 {
	if k, whole, ok := wholeSteps(x); ok {
		r := remainderOf(x, whole)
		k += shift
		sin, cos := sineTable[k], sineTable[k+quarterTurn]
		if hi := sin.hi + float64(cos.hi*r.head); hi*hi > nearZeroSquared {
			return hi + r.smallTerms(sin, cos, sineCurve(r.all), cosineCurve(r.all))
		}
	}
	return carefulSine(x, shift).rounded()
}

// Sincos returns the same bits as [Sin] and [Cos], in less time than both.
func Sincos(x float64) (sin, cos float64) {
	s, c := sincosSplit(x)
	return s.hi + s.lo, c.hi + c.lo
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if x == 0 {
		return x
	}
	sin, cos := sincosSplit(x)
	return sin.over(cos)
}

func sincosSplit(x float64) (s, c split) {
	k, whole, ok := wholeSteps(x)
	if !ok {
		return carefulSine(x, 0), carefulSine(x, quarterTurn)
	}
	r := remainderOf(x, whole)
	sin, cos, minusSin := sineTable[k], sineTable[k+quarterTurn], sineTable[k+2*quarterTurn]
	odd, even := sineCurve(r.all), cosineCurve(r.all)
	s = split{sin.hi + float64(cos.hi*r.head), r.smallTerms(sin, cos, odd, even)}
	c = split{cos.hi + float64(minusSin.hi*r.head), r.smallTerms(cos, minusSin, odd, even)}
	if s.hi*s.hi <= nearZeroSquared {
		return carefulSine(x, 0), c
	}
	if c.hi*c.hi <= nearZeroSquared {
		return s, carefulSine(x, quarterTurn)
	}
	return s, c
}

// wholeSteps rounds x to a number of steps, and returns that modulo a turn too.
// It fails for 2^20 steps or more, and for NaN.
func wholeSteps(x float64) (k uint8, whole float64, ok bool) {
	const zero = 0x4338 << 48 // the bits of roundToWhole
	shifted := float64(x*stepsPerRadian) + roundToWhole
	n := math.Float64bits(shifted)
	return uint8(n), shifted - roundToWhole, n-(zero-1<<20) < 1<<21
}

// A stepRemainder is head + rest, or roughly all. The head and the high parts of
// sineTable are multiples of 2^-26, so one plus the product of two is exact.
type stepRemainder struct{ head, rest, all float64 }

func remainderOf(x, whole float64) stepRemainder {
	rough, excess := x-float64(whole*stepHead), float64(whole*stepRest)
	head := rough + roundTo26 - roundTo26
	return stepRemainder{head, rough - head - excess, rough - excess}
}

// smallTerms is the angle sum formula, less sin.hi + cos.hi*r.head.
func (r stepRemainder) smallTerms(sin, cos split, odd, even float64) float64 {
	return sin.lo + float64(cos.lo*r.all) + float64(cos.hi*r.rest) +
		(float64((cos.hi+cos.lo)*odd) + float64((sin.hi+sin.lo)*even))
}

// sineCurve is sin(r) - r, for up to half a step.
func sineCurve(r float64) float64 {
	r2 := float64(r * r)
	return float64(r * r2 * (-1.0/6 + float64(r2*(1.0/120)) + float64(r2*r2*(-1.0/5040))))
}

// cosineCurve is cos(r) - 1, for up to half a step.
func cosineCurve(r float64) float64 {
	r2 := float64(r * r)
	return float64(r2*-0.5) + float64(r2*r2*(1.0/24+float64(r2*(-1.0/720))))
}

// carefulSine is shiftedSine for any x.
func carefulSine(x float64, shift uint8) split {
	var k uint8
	var left split
	switch size := math.Abs(x); {
	case size < 0x1p-27 && shift == 0:
		return split{x, x * 0} // keeps the sign of zero
	case size < 0x1p40:
		k, left = reduceMedium(x)
	case size <= math.MaxFloat64:
		k, left = reduceLarge(x)
	default:
		return split{invalid(x, x), 0}
	}
	k += shift
	sin, cos := sineTable[k], sineTable[k+quarterTurn]
	r := stepRemainder{left.hi, left.lo, left.hi}
	if sin.hi != 0 { // otherwise cos is ±1, and any head will do
		r.head = left.hi + roundTo26 - roundTo26
		r.rest = left.hi - r.head + left.lo
	}
	return split{sin.hi + float64(cos.hi*r.head), r.smallTerms(sin, cos, sineCurve(r.all), cosineCurve(r.all))}
}

// reduceMedium splits an angle below 2^40 into steps and a remainder.
func reduceMedium(x float64) (uint8, split) {
	k, whole, _ := wholeSteps(x)
	excess := float64(whole * step2)
	left := exactSum(math.FMA(-whole, step1, x), -excess)
	return k, exactSum(left.hi, left.lo-(math.FMA(whole, step2, -excess)+float64(whole*step3)))
}

// reduceLarge is Payne and Hanek's reduction: it multiplies x by just those 192
// bits of 1/2π that decide the fraction of a turn.
func reduceLarge(x float64) (uint8, split) {
	raw := math.Float64bits(x)
	mantissa := raw&(1<<52-1) | 1<<52
	first := uint(raw>>52&0x7ff) - 1075 + 64 // turnsPerRadian starts with a whole word
	word := func(i uint) uint64 {
		return turnsPerRadian[first/64+i]<<(first%64) | turnsPerRadian[first/64+i+1]>>(64-first%64)
	}
	carryLow, low := bits.Mul64(mantissa, word(2))
	carryMid, mid := bits.Mul64(mantissa, word(1))
	mid, carry := bits.Add64(mid, carryLow, 0)
	high := mantissa*word(0) + carryMid + carry

	k := uint8((high + 1<<55) >> 56)
	high, mid = high<<8|mid>>56, mid<<8|low>>56 // now a signed fraction of a step
	fraction := exactSum(float64(int64(high)>>16)*0x1p-48, float64(high<<48>>16|mid>>32)*0x1p-96)
	fraction = exactSum(fraction.hi, fraction.lo+float64(uint32(mid))*0x1p-128)
	left := fraction.times(split{step1, step2})
	if x < 0 {
		return -k, split{-left.hi, -left.lo}
	}
	return k, left
}
