package maths

import (
	"math"
	"math/big"
	"sync"
)

// This file computes the elementary functions slowly, to 200 bits and from their
// series alone. The tables are made from it and the fast functions checked against it.

const precision = 200

// exact is an immutable big.Float with operators that chain.
type exact struct{ *big.Float }

func exactly(x float64) exact { return exact{new(big.Float).SetPrec(precision).SetFloat64(x)} }

func (a exact) plus(b exact) exact  { return exact{new(big.Float).Add(a.Float, b.Float)} }
func (a exact) minus(b exact) exact { return exact{new(big.Float).Sub(a.Float, b.Float)} }
func (a exact) times(b exact) exact { return exact{new(big.Float).Mul(a.Float, b.Float)} }
func (a exact) over(b exact) exact  { return exact{new(big.Float).Quo(a.Float, b.Float)} }
func (a exact) root() exact         { return exact{new(big.Float).Sqrt(a.Float)} }
func (a exact) negated() exact      { return exact{new(big.Float).Neg(a.Float)} }
func (a exact) doubled(n int) exact { return exact{new(big.Float).SetMantExp(a.Float, n)} }

func (a exact) float() float64 {
	f, _ := a.Float64()
	return f
}

func (a exact) truncated() exact {
	whole, _ := a.Int(nil)
	return exact{new(big.Float).SetPrec(a.Prec()).SetInt(whole)}
}

// sumSeries adds first and the terms that next derives from it, until they no longer count.
func sumSeries(first exact, next func(term exact, n float64) exact) exact {
	sum, term := first, first
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(sum.Prec()); n++ {
		term = next(term, n)
		sum = sum.plus(term)
	}
	return sum
}

// oddSeries is atan(x) when square is -x², and atanh(x) when it is x².
func oddSeries(x, square exact) exact {
	return sumSeries(x, func(term exact, n float64) exact {
		return term.times(square).times(exactly(2*n - 1)).over(exactly(2*n + 1))
	})
}

// exactPi has enough bits to reduce the largest float64. It uses Machin's formula.
var exactPi = sync.OnceValue(func() exact {
	atanOfInverse := func(n float64) exact {
		x := exact{new(big.Float).SetPrec(1500).SetInt64(1)}.over(exactly(n))
		return oddSeries(x, x.times(x).negated())
	}
	return atanOfInverse(5).doubled(4).minus(atanOfInverse(239).doubled(2))
})

var exactLn2 = sync.OnceValue(func() exact {
	third := exactly(1).over(exactly(3))
	return oddSeries(third, third.times(third)).doubled(1)
})

func exactSin(x exact) exact {
	turn := exactPi().doubled(1)
	x = x.minus(x.over(turn).truncated().times(turn))
	x.SetPrec(precision)
	square := x.times(x).negated()
	return sumSeries(x, func(term exact, n float64) exact { return term.times(square).over(exactly(2 * n * (2*n + 1))) })
}

func exactCos(x exact) exact { return exactSin(x.plus(exactPi().doubled(-1))) }

func exactAtan(x exact) exact {
	const halvings = 4
	for range halvings {
		x = x.over(exactly(1).plus(exactly(1).plus(x.times(x)).root()))
	}
	return oddSeries(x, x.times(x).negated()).doubled(halvings)
}

func exactAtan2(y, x exact) exact {
	angle := exactAtan(y.over(x))
	if x.Sign() < 0 {
		return angle.plus(exactPi().times(exactly(float64(y.Sign()))))
	}
	return angle
}

func exactAsin(x exact) exact { return exactAtan(x.over(exactly(1).minus(x.times(x)).root())) }

func exactExp(x exact) exact {
	doublings := math.Round(x.float() / math.Ln2)
	x = x.minus(exactLn2().times(exactly(doublings)))
	return sumSeries(exactly(1), func(term exact, n float64) exact { return term.times(x).over(exactly(n)) }).doubled(int(doublings))
}

func exactLog(x exact) exact {
	doublings := x.times(exactly(0.75)).MantExp(nil)
	x = x.doubled(-doublings)
	ratio := x.minus(exactly(1)).over(x.plus(exactly(1)))
	return oddSeries(ratio, ratio.times(ratio)).doubled(1).plus(exactLn2().times(exactly(float64(doublings))))
}

// ulpsFrom is the distance from got to want, in units of want's last place.
func ulpsFrom(got float64, want exact) float64 {
	if math.IsNaN(got) {
		return math.Inf(1)
	}
	if math.IsInf(got, 0) && got == want.float() {
		return 0
	}
	return math.Abs(exactly(got).minus(want).doubled(min(53-want.MantExp(nil), 1074)).float())
}
