package maths

import (
	"math"
	"math/bits"
)

// An angle is a whole number of steps and a remainder of up to half a step.
const (
	fullTurn    = 1024
	halfTurn    = fullTurn / 2
	quarterTurn = fullTurn / 4
	stepRadians = math.Pi / halfTurn

	// A step in two parts. The first has 29 bits, so up to 2^24 times it is exact.
	stepHead = 0x1.921fb54p-8
	stepRest = stepRadians - stepHead

	// A step in three parts, for results near zero and for larger angles.
	step1 = 0x1.921fb54442d18p-8
	step2 = 0x1.1a62633145c07p-62
	step3 = stepRadians - step1 - step2

	// The tangent's table serves up to this many steps from a pole.
	poleSteps = 6
)

// trig holds constants. As fields of a variable they become memory operands on
// amd64, where a literal costs an instruction of its own.
var trig = struct {
	perRadian, whole, grid, head, rest float64
	sin3, sin5, cos2, cos4, tan3, tan5 float64
}{
	1 / stepRadians, roundToWhole, roundTo26, stepHead, stepRest,
	// The last term of each series is adjusted to stand in for the next one too.
	-1.0 / 6, 1.0/120 - nextTermShare/5040, -0.5, 1.0/24 - nextTermShare/720, 1.0 / 3, 2.0/15 + nextTermShare*17/315,
}

const nextTermShare = 0.89 * stepRadians * stepRadians / 4

// sineTable runs on for a quarter turn, so that the cosine is at a fixed offset.
var sineTable = func() (table [fullTurn + quarterTurn]split) {
	for k, sin := range quarterSine {
		minus := split{-sin.hi, -sin.lo}
		table[halfTurn+k], table[fullTurn-k] = minus, minus
		table[k], table[halfTurn-k] = sin, sin
	}
	copy(table[fullTurn:], table[:])
	return table
}()

// A tangent holds tan and 1 + tan², with high parts that are multiples of 2^-20.
type tangent struct{ value, slope split }

var tangentTable = func() (table [halfTurn]tangent) {
	coarse := func(a split) split {
		const roundTo20 = 0x1.8p32
		hi := a.hi + roundTo20 - roundTo20
		return split{hi, a.hi - hi + a.lo}
	}
	for k := range quarterTurn - poleSteps + 1 {
		sin, cos := sineTable[k], sineTable[k+quarterTurn]
		secant := orderedSum(cos.hi, cos.lo).inverse()
		value, slope := coarse(orderedSum(sin.hi, sin.lo).times(secant)), coarse(secant.times(secant))
		table[k] = tangent{value, slope}
		table[(halfTurn-k)%halfTurn] = tangent{split{-value.hi, -value.lo}, slope}
	}
	return table
}()

// Sin returns the sine of x radians.
func Sin(x float64) float64 { return shiftedSine(x, 0) }

// Cos returns the cosine of x radians.
func Cos(x float64) float64 { return shiftedSine(x, quarterTurn) }

// shiftedSine returns the sine of x radians plus shift steps.
func shiftedSine(x float64, shift uint32) float64 {
	k, whole, ok := wholeSteps(x)
	if k = (k + shift) % fullTurn; !ok || k%halfTurn == 0 {
		return carefulSine(x, shift).rounded()
	}
	r := remainderOf(x, whole)
	odd, even := stepCurves(r.all)
	return r.sine(&sineTable[k], &sineTable[k+quarterTurn], odd, even).rounded()
}

// Sincos returns the same bits as [Sin] and [Cos], in less time than both.
func Sincos(x float64) (sin, cos float64) {
	k, whole, ok := wholeSteps(x)
	if k %= fullTurn; !ok || k%quarterTurn == 0 {
		return sincosApart(x)
	}
	r := remainderOf(x, whole)
	odd, even := stepCurves(r.all)
	s, c := &sineTable[k], &sineTable[k+quarterTurn]
	return r.sine(s, c, odd, even).rounded(), r.cosine(s, c, odd, even).rounded()
}

//go:noinline
func sincosApart(x float64) (sin, cos float64) { return Sin(x), Cos(x) }

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	k, whole, ok := wholeSteps(x)
	t := &tangentTable[k%halfTurn]
	if !ok || t.value.hi == 0 { // a zero, or near a pole
		return carefulTan(x)
	}
	// With u = tan r, the tangent of the sum is value + slope * u/(1 - value*u).
	r := remainderOf(x, whole)
	odd := tangentCurve(r.all)
	product := float64((t.value.hi + t.value.lo) * (r.all + odd))
	curve := (odd + float64(product*r.all)) / (1 - product)
	return t.value.hi + float64(t.slope.hi*r.head) +
		(t.value.lo + float64(t.slope.lo*r.all) + float64(t.slope.hi*r.rest) + float64((t.slope.hi+t.slope.lo)*curve))
}

//go:noinline
func carefulTan(x float64) float64 {
	if x*x < stepRadians*stepRadians/4 {
		return x + tangentCurve(x)
	}
	return carefulSine(x, 0).over(carefulSine(x, quarterTurn))
}

// wholeSteps rounds x to a number of steps, and returns the low bits of that too.
// It fails for 2^24 steps or more, and for NaN.
func wholeSteps(x float64) (k uint32, whole float64, ok bool) {
	const zero = 0x4338 << 48 // the bits of roundToWhole
	shifted := float64(x*trig.perRadian) + trig.whole
	n := math.Float64bits(shifted)
	return uint32(n), shifted - trig.whole, n-(zero-1<<24) < 1<<25
}

// A stepRemainder is head + rest, or roughly all. The head and the high parts of
// sineTable are multiples of 2^-26, so one plus the product of two is exact.
type stepRemainder struct{ head, rest, all float64 }

func remainderOf(x, whole float64) stepRemainder {
	rough, excess := x-float64(whole*trig.head), float64(whole*trig.rest)
	head := rough + trig.grid - trig.grid
	return stepRemainder{head, rough - head - excess, rough - excess}
}

// sine is the sine of the sum of a table's angle and r.
func (r stepRemainder) sine(sin, cos *split, odd, even float64) split {
	return split{sin.hi + float64(cos.hi*r.head),
		sin.lo + float64(cos.lo*r.head) + (float64((cos.hi+cos.lo)*(r.rest+odd)) + float64((sin.hi+sin.lo)*even))}
}

// cosine has the bits of sine a quarter turn on.
func (r stepRemainder) cosine(sin, cos *split, odd, even float64) split {
	return split{cos.hi - float64(sin.hi*r.head),
		cos.lo - float64(sin.lo*r.head) + (float64((cos.hi+cos.lo)*even) - float64((sin.hi+sin.lo)*(r.rest+odd)))}
}

// stepCurves returns sin(r) - r and cos(r) - 1, for up to half a step.
func stepCurves(r float64) (odd, even float64) {
	r2 := float64(r * r)
	return float64(r * r2 * (trig.sin3 + float64(r2*trig.sin5))), float64(r2 * (trig.cos2 + float64(r2*trig.cos4)))
}

// tangentCurve is tan(r) - r, for up to half a step.
func tangentCurve(r float64) float64 {
	r2 := float64(r * r)
	return float64(r * r2 * (trig.tan3 + float64(r2*trig.tan5)))
}

// carefulSine is shiftedSine for any x.
func carefulSine(x float64, shift uint32) split {
	var k uint32
	var left split
	switch size := math.Abs(x); {
	case size < stepRadians/2 && shift == 0:
		odd, _ := stepCurves(x)
		if odd == 0 {
			odd = x * 0 // keeps the sign of zero
		}
		return split{x, odd}
	case size < 0x1p36:
		k, left = reduceMedium(x)
	case size <= math.MaxFloat64:
		k, left = reduceLarge(x)
	default:
		return split{invalid(x, x), 0}
	}
	k = (k + shift) % fullTurn
	r := stepRemainder{left.hi, left.lo, left.hi}
	if k%halfTurn != 0 { // otherwise the cosine is ±1, and any head will do
		r.head = left.hi + roundTo26 - roundTo26
		r.rest = left.hi - r.head + left.lo
	}
	odd, even := stepCurves(r.all)
	return r.sine(&sineTable[k], &sineTable[k+quarterTurn], odd, even)
}

// reduceMedium splits an angle below 2^36 into steps and a remainder.
func reduceMedium(x float64) (uint32, split) {
	k, whole, _ := wholeSteps(x)
	excess := float64(whole * step2)
	left := exactSum(math.FMA(-whole, step1, x), -excess)
	return k, exactSum(left.hi, left.lo-(math.FMA(whole, step2, -excess)+float64(whole*step3)))
}

// reduceLarge is Payne and Hanek's reduction: it multiplies x by just those 192
// bits of 1/2π that decide the fraction of a turn.
func reduceLarge(x float64) (uint32, split) {
	raw := math.Float64bits(x)
	mantissa := raw&(1<<52-1) | 1<<52
	first := uint(raw>>52&0x7ff) + 64 - 1075 // turnsPerRadian starts with a whole word
	word := func(i uint) uint64 {
		return turnsPerRadian[first/64+i]<<(first%64) | turnsPerRadian[first/64+i+1]>>(64-first%64)
	}
	carryLow, low := bits.Mul64(mantissa, word(2))
	carryMid, mid := bits.Mul64(mantissa, word(1))
	mid, carry := bits.Add64(mid, carryLow, 0)
	high := mantissa*word(0) + carryMid + carry

	k := uint32((high + 1<<53) >> 54)
	high, mid = high<<10|mid>>54, mid<<10|low>>54 // now a signed fraction of a step
	fraction := exactSum(float64(float64(int64(high)>>16)*0x1p-48), float64(float64(high<<48>>16|mid>>32)*0x1p-96))
	fraction = exactSum(fraction.hi, fraction.lo+float64(float64(uint32(mid))*0x1p-128))
	left := fraction.times(split{step1, step2})
	if x < 0 {
		return -k, split{-left.hi, -left.lo}
	}
	return k, left
}
