package maths

import "math"

// A taylor is a function's series about a multiple of 1/128. The high part of
// its value is a multiple of 2^-50, as are those of the angles below, so their
// sums are exact. The slope is 1 + c1, which spares an exact product.
type taylor struct {
	value                      split
	c1, c2, c3, c4, c5, c6, c7 float64
}

const (
	halfPiHead = 0x1.921fb54442d18p0
	halfPiRest = math.Pi/2 - halfPiHead

	// Below this size, an arcsine or an arctangent rounds to its argument.
	tinyArc = 0x1p-30
)

// An arcTable holds the series of an odd function, from -1 to 1.
type arcTable [257]taylor

var atanTable, asinTable = mirrored(atanSeries[:]), mirrored(asinSeries[:])

func mirrored(positive []taylor) (table arcTable) {
	for i, t := range positive {
		table[128-i] = taylor{split{-t.value.hi, -t.value.lo}, t.c1, -t.c2, t.c3, -t.c4, t.c5, -t.c6, t.c7}
		table[128+i] = t
	}
	return table
}

// at returns the function at x + excess, plus a multiple of π/2. The excess is
// at most an ulp of x. The terms are paired so that few wait for each other.
func (table *arcTable) at(x, excess, quarterTurns float64) float64 {
	shifted := x + (roundTo7 + 1)
	t, d := &table[math.Float64bits(shifted)%512], x-(shifted-(roundTo7+1))
	head := d + roundTo50 - roundTo50
	small := d - head + (excess + float64(quarterTurns*halfPiRest)) + t.value.lo
	d += excess
	d2 := float64(d * d)
	d4 := float64(d2 * d2)
	low := small + float64(d*t.c1) + float64(d2*(t.c2+float64(d*t.c3)))
	high := float64(d4*(t.c4+float64(d*t.c5))) + float64(d4*d2*(t.c6+float64(d*t.c7)))
	return float64(quarterTurns*halfPiHead) + head + t.value.hi + (low + high)
}

// Atan returns the arctangent of x in [-π/2, π/2], with the bits of Atan2(x, 1).
func Atan(x float64) float64 {
	switch square := x * x; {
	case square < tinyArc*tinyArc:
		return x
	case square <= 1:
		return atanTable.at(x, 0, 0)
	case square < 1/(tinyArc*tinyArc):
		ratio := -1 / x
		return atanTable.at(ratio, float64(math.FMA(ratio, x, 1)*ratio), signOf(x))
	}
	return Atan2(x, 1)
}

// Atan2 returns the angle from +X to the point (x, y), in [-π, π].
func Atan2(y, x float64) float64 {
	// Sizes order as their bits do.
	xBits, yBits := math.Float64bits(x), math.Float64bits(y)
	across, up := xBits&^signBit, yBits&^signBit
	over, under, quarterTurns := y, x, halfTurns[xBits>>63<<1|yBits>>63]
	if up > across {
		over, under, quarterTurns = x, -y, signOf(y)
	}
	ratio := over / under
	if !(ratio*ratio >= tinyArc*tinyArc) || across-(oneBits-450<<52) > 900<<52 {
		return extremeAtan2(y, x, ratio, quarterTurns)
	}
	return atanTable.at(ratio, float64(math.FMA(-ratio, under, over)*(1/under)), quarterTurns)
}

// halfTurns is indexed by the sign bits of x and y.
var halfTurns = [4]float64{0, 0, 2, -2}

// extremeAtan2 handles angles close to an axis, and sizes that are zero, not
// finite, or so far from 1 that the remainder of the ratio would be lost.
func extremeAtan2(y, x, ratio, quarterTurns float64) float64 {
	switch size := math.Abs(x); {
	case x != x || y != y:
		return invalid(x, y)
	case ratio != ratio && size > 0: // both are infinite
		return Atan2(signOf(y), signOf(x))
	case ratio != ratio: // both are zero
		return Atan2(y, signOf(x))
	case ratio*ratio < tinyArc*tinyArc && quarterTurns == 0:
		return ratio
	case ratio*ratio < tinyArc*tinyArc:
		return float64(quarterTurns*halfPiHead) + (float64(quarterTurns*halfPiRest) + ratio)
	case size > 1:
		return Atan2(y*0x1p-400, x*0x1p-400)
	}
	return Atan2(y*0x1p400, x*0x1p400)
}

// Asin returns the arcsine of x in [-π/2, π/2], or NaN when |x| > 1.
func Asin(x float64) float64 {
	switch square := x * x; {
	case square < tinyArc*tinyArc:
		return x
	case square <= 0.25:
		return asinTable.at(x, 0, 0)
	case square < 1:
		root, excess := halfAngleSine(math.Abs(x))
		return float64(-2 * signOf(x) * asinTable.at(root, excess, -0.5))
	}
	return arcLimit(x, signOf(x)*halfPiHead)
}

// Acos returns the arccosine of x in [0, π], or NaN when |x| > 1.
func Acos(x float64) float64 {
	switch square := x * x; {
	case square <= 0.25:
		return asinTable.at(-x, 0, 1)
	case square < 1:
		root, excess := halfAngleSine(math.Abs(x))
		sign := signOf(x)
		return float64(2 * sign * asinTable.at(root, excess, float64((sign-1)*0.5)))
	}
	return arcLimit(x, (1-signOf(x))*halfPiHead)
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
