package rt

import "math"

// A taylor is a function's series about a multiple of 1/128. The high part of
// its value is a multiple of 2^-50, as are those of the angles below, so their
// sums are exact.
type taylor struct {
	value, slope           split
	c2, c3, c4, c5, c6, c7 float64
}

// A reflection carries an angle a from a table's range to base + scale*a.
type reflection struct {
	base  split
	scale float64
}

const (
	halfPiHead = 0x1.921fb54442d18p0
	halfPiRest = math.Pi/2 - halfPiHead
)

var (
	// octants is indexed by 2*(x < 0) + (|y| > |x|).
	octants = [4]reflection{
		{split{}, 1},
		{split{halfPiHead, halfPiRest}, -1},
		{split{2 * halfPiHead, 2 * halfPiRest}, -1},
		{split{halfPiHead, halfPiRest}, 1},
	}
	// These are indexed by x < 0.
	acosMiddle = [2]reflection{{split{halfPiHead, halfPiRest}, -1}, {split{halfPiHead, halfPiRest}, 1}}
	acosEnds   = [2]reflection{{split{}, 2}, {split{2 * halfPiHead, 2 * halfPiRest}, -2}}

	asinEnds = reflection{split{halfPiHead, halfPiRest}, -2}
)

// arc evaluates a table of series at x, reflects the angle and multiplies it by sign.
func arc(table []taylor, x split, to *reflection, sign float64) float64 {
	shifted := x.hi + roundTo7
	t := &table[uint8(math.Float64bits(shifted))]
	d := x.hi - (shifted - roundTo7)
	d2 := float64(d * d)
	curve := float64(d2*(t.c2+float64(d*t.c3))) +
		float64(d2*d2*(t.c4+float64(d*t.c5)+float64(d2*(t.c6+float64(d*t.c7)))))
	small := t.value.lo + float64(t.slope.lo*d) + float64(x.lo*(t.slope.hi+float64((d+d)*t.c2)))

	start, slope := to.base.hi+float64(to.scale*t.value.hi), float64(to.scale*t.slope.hi)
	hi := start + float64(slope*d)
	rest := to.base.lo + float64(to.scale*small) + float64(to.scale*curve)
	return float64(sign * (hi + (math.FMA(slope, d, start-hi) + rest)))
}

// Atan returns the arctangent of x in [-π/2, π/2], with the bits of Atan2(x, 1).
func Atan(x float64) float64 {
	if size := math.Abs(x); size <= 1 {
		return arc(atanTable[:], split{size, 0}, &octants[0], signOf(x))
	}
	return Atan2(x, 1)
}

// Atan2 returns the angle from +X to the point (x, y), in [-π, π].
func Atan2(y, x float64) float64 {
	// Sizes order as their bits do, and integers are chosen without a branch.
	across, up := math.Float64bits(x)&^signBit, math.Float64bits(y)&^signBit
	less, more := min(across, up), max(across, up)
	to := &octants[math.Float64bits(x)>>63<<1|(across-up)>>63]
	a, b := math.Float64frombits(less), math.Float64frombits(more)
	if less < oneBits-450<<52 || more > oneBits+450<<52 {
		return extremeAtan2(y, x, a, b, to)
	}
	inverse := 1 / b
	ratio := float64(a * inverse)
	return arc(atanTable[:], split{ratio, float64(math.FMA(-ratio, b, a) * inverse)}, to, signOf(y))
}

// extremeAtan2 handles sizes a <= b that are zero, not finite, or so far from 1
// that the remainder of a/b would be lost.
func extremeAtan2(y, x, a, b float64, to *reflection) float64 {
	switch {
	case b != b:
		return invalid(x, y)
	case a > math.MaxFloat64:
		return Atan2(signOf(y), signOf(x))
	case b == 0:
		return float64(signOf(y) * to.base.rounded())
	case a/b < 0x1p-60:
		return float64(signOf(y) * (to.base.hi + (to.base.lo + float64(to.scale*(a/b)))))
	case b > 1:
		return Atan2(y*0x1p-400, x*0x1p-400)
	}
	return Atan2(y*0x1p400, x*0x1p400)
}

// Asin returns the arcsine of x in [-π/2, π/2], or NaN when |x| > 1.
func Asin(x float64) float64 {
	switch size := math.Abs(x); {
	case size <= 0.5:
		return arc(asinTable[:], split{size, 0}, &octants[0], signOf(x))
	case size < 1:
		return arc(asinTable[:], halfAngleSine(size), &asinEnds, signOf(x))
	case size == 1:
		return float64(x * (math.Pi / 2))
	}
	return plainNaN(x)
}

// Acos returns the arccosine of x in [0, π], or NaN when |x| > 1.
func Acos(x float64) float64 {
	negative := math.Float64bits(x) >> 63
	switch size := math.Abs(x); {
	case size <= 0.5:
		return arc(asinTable[:], split{size, 0}, &acosMiddle[negative], 1)
	case size < 1:
		return arc(asinTable[:], halfAngleSine(size), &acosEnds[negative], 1)
	case size == 1:
		return acosEnds[negative].base.rounded()
	}
	return plainNaN(x)
}

// halfAngleSine is the sine of half the angle that has the given cosine.
func halfAngleSine(cos float64) split {
	square := float64((1 - cos) * 0.5)
	root := math.Sqrt(square)
	return split{root, math.FMA(-root, root, square) / (root + root)}
}

// plainNaN is like invalid, for the functions whose NaN C prints with no sign.
func plainNaN(x float64) float64 {
	if x != x {
		return x
	}
	return math.NaN()
}
