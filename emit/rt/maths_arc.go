package rt

import "math"

// A taylor is a function's series about a multiple of 1/128. The high part of
// its value is a multiple of 2^-50, as are those of the angles below, so their
// sums are exact. The slope is 1 + c1, which spares an exact product.
type taylor struct {
	value                      split
	c1, c2, c3, c4, c5, c6, c7 float64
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

// nearest returns the series nearest to x, and x's distance from its centre.
func nearest(table []taylor, x float64) (*taylor, float64) {
	shifted := x + roundTo7
	return &table[math.Float64bits(shifted)%256], x - (shifted - roundTo7)
}

// rest is the series at d, less value.hi + d.
func (t *taylor) rest(d float64) float64 {
	d2 := float64(d * d)
	return t.value.lo + float64(d*(t.c1+float64(d*t.c2))) +
		float64(d*d2*(t.c3+float64(d*t.c4)+float64(d2*(t.c5+float64(d*(t.c6+float64(d*t.c7)))))))
}

// of reflects the angle value + d + rest, and rounds it.
func (to *reflection) of(value, d, rest float64) float64 {
	sum := orderedSum(to.base.hi+float64(to.scale*value), float64(to.scale*d))
	return sum.hi + (sum.lo + to.base.lo + float64(to.scale*rest))
}

// Atan returns the arctangent of x in [-π/2, π/2], with the bits of Atan2(x, 1).
func Atan(x float64) float64 {
	size, sign := math.Abs(x), signOf(x)
	if size <= 1 {
		t, d := nearest(atanTable[:], size)
		return float64(sign * (t.value.hi + d + t.rest(d))) // the first sum is exact, as it is below size
	}
	if !(size <= 0x1p450) {
		return Atan2(x, 1)
	}
	ratio := 1 / size
	excess := float64(math.FMA(-ratio, size, 1) * ratio)
	t, d := nearest(atanTable[:], ratio)
	start := halfPiHead - t.value.hi // octants[1].of, written out for speed
	hi := start - d
	return float64(sign * (hi + (start - hi - d + halfPiRest - (t.rest(d) + float64(excess*(1+t.c1))))))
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
	excess := float64(math.FMA(-ratio, b, a) * inverse)
	t, d := nearest(atanTable[:], ratio)
	return float64(signOf(y) * to.of(t.value.hi, d, t.rest(d)+float64(excess*(1+t.c1))))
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
	size, sign := math.Abs(x), signOf(x)
	if size <= 0.5 {
		t, d := nearest(asinTable[:], size)
		sum := orderedSum(t.value.hi, d)
		return float64(sign * (sum.hi + (sum.lo + t.rest(d))))
	}
	if !(size < 1) {
		return arcLimit(x, sign*halfPiHead)
	}
	root, excess := halfAngleSine(size)
	t, d := nearest(asinTable[:], root)
	return float64(sign * asinEnds.of(t.value.hi, d, t.rest(d)+float64(excess*(1+t.c1))))
}

// Acos returns the arccosine of x in [0, π], or NaN when |x| > 1.
func Acos(x float64) float64 {
	size, negative := math.Abs(x), math.Float64bits(x)>>63
	if size <= 0.5 {
		t, d := nearest(asinTable[:], size)
		return acosMiddle[negative].of(t.value.hi, d, t.rest(d))
	}
	if !(size < 1) {
		return arcLimit(x, acosEnds[negative].base.hi)
	}
	root, excess := halfAngleSine(size)
	t, d := nearest(asinTable[:], root)
	return acosEnds[negative].of(t.value.hi, d, t.rest(d)+float64(excess*(1+t.c1)))
}

// halfAngleSine is the sine of half the angle that has the given cosine, in two parts.
func halfAngleSine(cos float64) (root, excess float64) {
	square := float64((1 - cos) * 0.5)
	root = math.Sqrt(square)
	return root, math.FMA(-root, root, square) / (root + root)
}

// arcLimit returns angle for x at an end of the domain, and NaN beyond.
func arcLimit(x, angle float64) float64 {
	if x == 1 || x == -1 {
		return angle
	}
	return plainNaN(x)
}

// plainNaN is like invalid, for the functions whose NaN C prints with no sign.
func plainNaN(x float64) float64 {
	if x != x {
		return x
	}
	return math.NaN()
}
