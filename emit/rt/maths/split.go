package maths

import "math"

// The elementary functions share one plan. A table holds the function at evenly
// spaced points, to more than double precision. The table's value and the linear
// term are added without error, the small higher terms are added to the part that
// is left over, and only the last sum rounds. So the error is barely over half an
// ulp, and the result is nearly always the one that C gives.

// A split is the number hi + lo, to more bits than a float64 has.
type split struct{ hi, lo float64 }

// Adding one of these to a small number and subtracting it again rounds the
// number to a multiple of a power of two. The sum's low bits hold the multiple.
const (
	roundToWhole = 0x1.8p52
	roundTo50    = 0x1.8p2  // 2^-50
	roundTo26    = 0x1.8p26 // 2^-26
	roundTo7     = 0x1.8p45 // 2^-7
)

const (
	signBit = 1 << 63
	oneBits = 0x3ff << 52
)

// exactSum returns a + b without error.
func exactSum(a, b float64) split {
	hi := a + b
	fromB := hi - a
	return split{hi, (a - (hi - fromB)) + (b - fromB)}
}

// orderedSum is exactSum for |a| >= |b|, or a == 0.
func orderedSum(a, b float64) split {
	hi := a + b
	return split{hi, (a - hi) + b}
}

// times multiplies two splits whose low parts are below an ulp of their high ones.
func (a split) times(b split) split {
	hi := float64(a.hi * b.hi)
	return split{hi, math.FMA(a.hi, b.hi, -hi) + (float64(a.hi*b.lo) + float64(a.lo*b.hi))}
}

// inverse returns 1 / a, for a low part below an ulp of the high one.
func (a split) inverse() split {
	hi := 1 / a.hi
	return split{hi, float64((math.FMA(-hi, a.hi, 1) - float64(hi*a.lo)) * hi)}
}

// over returns a / b, rounded once.
func (a split) over(b split) float64 {
	inverse := 1 / (b.hi + b.lo)
	q := float64((a.hi + a.lo) * inverse)
	return q + float64((math.FMA(-q, b.hi, a.hi)+(a.lo-float64(q*b.lo)))*inverse)
}

func (a split) rounded() float64 { return a.hi + a.lo }

// signOf returns 1 or -1 by x's sign bit.
func signOf(x float64) float64 {
	return math.Float64frombits(math.Float64bits(x)&signBit | oneBits)
}
