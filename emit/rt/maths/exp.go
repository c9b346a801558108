package maths

import "math"

const (
	// An exponent is a whole number of steps, 256 to a doubling, and a remainder.
	// Up to 2^19 times the head of a step is exact.
	expStepHead = 0x1.62e42ffp-9
	expStepRest = math.Ln2/256 - expStepHead

	// The head is a multiple of 2^-42, as are the high parts of logTable.
	ln2Head = 0x1.62e42fefa38p-1
	ln2Rest = math.Ln2 - ln2Head

	log2EHead  = 0x1.71547652b82fep0
	log10EHead = 0x1.bcb7b1526e50ep-2

	// Up to this size of exponent, neither a result nor its low part leaves the normal range.
	plainExponent = 650
)

// A power is a root of two: value * (1 + excess).
type power struct{ value, excess float64 }

// A logPoint has an inverse of so few bits that z*inverse - 1 is exact for each
// z that uses it, and the logarithm of 1/inverse.
type logPoint struct {
	inverse float64
	log     split
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if x*x < plainExponent*plainExponent {
		return expSplit(split{x, 0}, 0).rounded()
	}
	return extremeExp(split{x, 0})
}

// expSplit returns e^x * 2^doublings.
func expSplit(x split, doublings int64) split {
	shifted := float64(x.hi*(256/math.Ln2)) + roundToWhole
	steps, whole := math.Float64bits(shifted), shifted-roundToWhole
	r := x.hi - float64(whole*expStepHead) + (x.lo - float64(whole*expStepRest))
	p := &powerTable[steps%256]
	scale := math.Float64frombits(math.Float64bits(p.value) + (steps>>8+uint64(doublings))<<52)
	r2 := float64(r * r)
	growth := p.excess + r + float64(r2*(0.5+float64(r*(1.0/6)))) + float64(r2*r2*(1.0/24+float64(r*(1.0/120))))
	return split{scale, float64(scale * growth)}
}

func extremeExp(x split) float64 {
	switch {
	case x.hi > 710:
		return math.Inf(1)
	case x.hi < -746:
		return 0
	case x.hi > 0:
		return float64(expSplit(x, -600).rounded() * 0x1p600)
	case x.hi < 0:
		y := expSplit(x, 1022)
		if y.rounded() < 1 { // Adding 1 rounds at the last bit that a subnormal result has.
			sum := orderedSum(1, y.hi)
			return float64((sum.hi + (sum.lo + y.lo) - 1) * 0x1p-1022)
		}
		return float64(y.rounded() * 0x1p-1022)
	}
	return x.hi
}

// isPositiveNormal reports whether the bits are those of a positive, finite, normal number.
func isPositiveNormal(raw uint64) bool { return raw-1<<52 < 0x7fe<<52 }

// logBits returns the bits of a positive x. For a subnormal, the exponent field goes below zero.
func logBits(x float64) uint64 {
	if x < 0x1p-1022 {
		return math.Float64bits(x*0x1p52) - 52<<52
	}
	return math.Float64bits(x)
}

// logStart is the bits of the least z in logTable, about 0.705. One lies in the middle of an interval.
const logStart = 0x3fe69 << 44

// reduceLog finds base and a small r such that the logarithm is base + log(1+r).
func reduceLog(raw uint64) (base split, r float64) {
	offset := raw - logStart
	p := &logTable[offset>>45&127]
	doublings := float64(int64(offset) >> 52)
	return split{float64(doublings*ln2Head) + p.log.hi, float64(doublings*ln2Rest) + p.log.lo},
		math.FMA(math.Float64frombits(raw-offset>>52<<52), p.inverse, -1)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	raw := math.Float64bits(x)
	if !isPositiveNormal(raw) {
		return extremeLog(x, split{1, 0}, invalid(x, x))
	}
	base, r := reduceLog(raw)
	sum, r2 := orderedSum(base.hi, r), float64(r*r)
	return sum.hi + (sum.lo + base.lo + float64(r2*-0.5) + logCurve(r, r2))
}

// Log2 returns the logarithm of x to base 2, exact for a power of two.
func Log2(x float64) float64 { return scaledLog(x, split{log2EHead, math.Log2E - log2EHead}, false) }

// Log10 returns the logarithm of x to base 10, exact for a power of ten.
func Log10(x float64) float64 {
	return scaledLog(x, split{log10EHead, math.Log10E - log10EHead}, true)
}

func scaledLog(x float64, factor split, unsignedNaN bool) float64 {
	if raw := math.Float64bits(x); isPositiveNormal(raw) {
		return logSplit(raw).times(factor).rounded()
	}
	if unsignedNaN {
		return extremeLog(x, factor, plainNaN(x))
	}
	return extremeLog(x, factor, invalid(x, x))
}

func extremeLog(x float64, factor split, nan float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x > 1:
		return x
	case x > 0:
		return logSplit(logBits(x)).times(factor).rounded()
	}
	return nan
}

// logCurve is log(1+r) - r + r²/2, as far as the eighth power.
func logCurve(r, r2 float64) float64 {
	return float64(r * r2 * (1.0/3 + float64(r*-0.25) + float64(r2*(0.2+float64(r*(-1.0/6)))) +
		float64(r2*r2*(1.0/7+float64(r*-0.125)))))
}

// logSplit returns a logarithm to about 68 bits, which Pow needs for large results.
func logSplit(raw uint64) split {
	base, r := reduceLog(raw)
	r2 := float64(r * r)
	r4 := float64(r2 * r2)
	linear := orderedSum(base.hi, r)
	square := orderedSum(linear.hi, float64(r2*-0.5))
	small := base.lo + linear.lo + float64(math.FMA(r, r, -r2)*-0.5) + float64(r4*r4*r*(1.0/9+float64(r*-0.1)))
	return orderedSum(square.hi, small+square.lo+logCurve(r, r2))
}

// Pow returns x ^ y, with C's results for zeros, infinities and NaN.
func Pow(x, y float64) float64 {
	if y == 2 {
		return float64(x * x)
	}
	raw := math.Float64bits(x)
	if !isPositiveNormal(raw) || !(y*y < 0x1p200) {
		return extremePow(x, y)
	}
	if y == 0.5 {
		return math.Sqrt(x)
	}
	return positivePow(raw, y)
}

func positivePow(raw uint64, y float64) float64 {
	log := logSplit(raw)
	hi := float64(log.hi * y)
	exponent := split{hi, math.FMA(log.hi, y, -hi) + float64(log.lo*y)}
	if hi*hi < plainExponent*plainExponent {
		return expSplit(exponent, 0).rounded()
	}
	return extremeExp(exponent)
}

func extremePow(x, y float64) float64 {
	size, sign := math.Abs(x), 1.0
	whole := y == math.Floor(y)
	if whole && y*0.5 != math.Floor(y*0.5) {
		sign = signOf(x)
	}
	switch {
	case y == 0 || x == 1:
		return 1
	case x != x || y != y:
		return invalid(math.Copysign(x, signOf(x)*sign), y) // C clears the sign for an odd power
	case x < 0 && !whole && size <= math.MaxFloat64:
		return invalid(x, y)
	case size == 1:
		return sign
	case size > 0 && size <= math.MaxFloat64 && y*y < 0x1p200:
		return float64(sign * positivePow(logBits(size), y))
	case (size > 1) == (y > 0):
		return sign * math.Inf(1)
	}
	return sign * 0
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	if x == 0 {
		return x
	}
	if x*x < 40*40 {
		sinh, _ := hyperbolic(x)
		return sinh.rounded()
	}
	return math.Copysign(Cosh(x), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 40:
		_, cosh := hyperbolic(x)
		return cosh.rounded()
	case size < 711:
		return float64(expSplit(split{size, 0}, -401).rounded() * 0x1p400)
	}
	return x * x * math.Inf(1)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	if x == 0 || x != x {
		return x
	}
	if x*x < 40*40 {
		sinh, cosh := hyperbolic(x)
		return sinh.over(cosh)
	}
	return signOf(x)
}

func hyperbolic(x float64) (sinh, cosh split) {
	up, down := expSplit(split{x, 0}, -1), expSplit(split{-x, 0}, -1)
	sinh, cosh = exactSum(up.hi, -down.hi), exactSum(up.hi, down.hi)
	sinh.lo += up.lo - down.lo
	cosh.lo += up.lo + down.lo
	if x2 := float64(x * x); x2 < 1.0/64 { // Here the difference cancels, and the series is short.
		series := 0.0
		for n := 13.0; n > 1; n -= 2 {
			series = float64(x2*(1+series)) / (n * (n - 1))
		}
		sinh = split{x, float64(x * series)}
	}
	return sinh, cosh
}
