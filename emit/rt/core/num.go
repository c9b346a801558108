package core

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// A Num is a number that may be an integer or a float, as in Lua 5.3 and later.
// The zero Num is the float 0.
type Num struct {
	// f is the value as a float, so that meeting a float costs nothing and small
	// integers can use float arithmetic.
	F float64

	// tag is 0 for a float. For an integer it is 1 plus twice what rounding to f
	// took away.
	tag int64
}

// exactLimit bounds the integers that float arithmetic gets right.
const exactLimit = 1 << 53

// IntNum returns the integer i.
func IntNum(i int64) Num {
	n := Num{float64(i), 1}
	if uint64(i+exactLimit) > 2*exactLimit {
		n.tag += (i - int64(n.F/2)*2) * 2 // halved, as 2^63 does not convert
	}
	return n
}

// FloatNum returns the float f.
func FloatNum(f float64) Num { return Num{F: f} }

// FloorNum is math.floor: an integer if the result fits one.
func FloorNum(f float64) Num { return wholeNum(math.Floor(f)) }

// CeilNum is math.ceil: an integer if the result fits one.
func CeilNum(f float64) Num { return wholeNum(math.Ceil(f)) }

func wholeNum(f float64) Num {
	if f >= -0x1p63 && f < 0x1p63 {
		return Num{f + 0, 1} // adding 0 turns -0 into 0
	}
	return Num{F: f}
}

// IsInt reports whether n is an integer.
func (n Num) IsInt() bool { return n.tag != 0 }

// Int returns n, which must be an integer.
func (n Num) Int() int64 {
	if n.tag == 1 {
		return int64(n.F)
	}
	return int64(n.F/2)*2 + n.tag>>1
}

// ToInt returns n as an integer, if it has exactly such a value.
func (n Num) ToInt() (int64, bool) {
	if n.tag != 0 {
		return n.Int(), true
	}
	return maths.FloatToInt(n.F)
}

// Float returns n converted to a float.
func (n Num) Float() float64 { return n.F }

// guardNum returns f, the result of an operation on the floats of n and m, unless
// both are integers and it may be inexact. Go charges the inlining of a function
// less for calling a parameter than for calling another function.
func guardNum(f float64, n, m Num, exact func(n, m Num) Num) Num {
	if n.tag&m.tag == 0 {
		return Num{F: f}
	}
	if n.tag|m.tag == 1 && f*f < exactLimit*exactLimit {
		return Num{f + 0, 1}
	}
	return exact(n, m)
}

// Add returns n + m.
func (n Num) Add(m Num) Num { return guardNum(n.F+m.F, n, m, addIntNums) }

// Sub returns n - m.
func (n Num) Sub(m Num) Num { return guardNum(n.F-m.F, n, m, subIntNums) }

// Mul returns n * m.
func (n Num) Mul(m Num) Num { return guardNum(float64(n.F*m.F), n, m, mulIntNums) }

func addIntNums(n, m Num) Num { return IntNum(n.Int() + m.Int()) }
func subIntNums(n, m Num) Num { return IntNum(n.Int() - m.Int()) }
func mulIntNums(n, m Num) Num { return IntNum(n.Int() * m.Int()) }

// Neg returns -n.
func (n Num) Neg() Num {
	switch {
	case n.tag == 0:
		return Num{F: -n.F}
	case n.tag == 1 && n.F == -0x1p63:
		return n
	}
	return Num{0 - n.F, 2 - n.tag}
}

// Abs is math.abs.
func (n Num) Abs() Num {
	if n.tag != 0 && n.F < 0 {
		return n.Neg()
	}
	return Num{math.Abs(n.F), n.tag}
}

// Mod returns n % m in dialect d.
func (n Num) Mod(m Num, d Dialect, at Site) Num {
	if n.tag == 1 && m.tag == 1 && 0 < m.F && m.F < exactLimit {
		return Num{float64(maths.ModInt(int64(n.F), int64(m.F))), 1}
	}
	if !n.IsInt() || !m.IsInt() {
		return Num{F: d.Mod(n.F, m.F)}
	}
	if m.Int() == 0 {
		Raise(at, "attempt to perform 'n%0'")
	}
	return IntNum(maths.ModInt(n.Int(), m.Int()))
}

// FloorDiv returns n // m.
func (n Num) FloorDiv(m Num, at Site) Num {
	if !n.IsInt() || !m.IsInt() {
		return Num{F: maths.FloorDivFloat(n.F, m.F)}
	}
	if m.Int() == 0 {
		Raise(at, "attempt to divide by zero")
	}
	return IntNum(maths.FloorDivInt(n.Int(), m.Int()))
}

// ModBy is Mod for a divisor from 1 to 2^53. Go can then turn a constant one into a product.
func (n Num) ModBy(divisor int64, d Dialect) Num { return guardModBy(n, divisor, d, anyModBy) }

func guardModBy(n Num, divisor int64, d Dialect, slow func(Num, int64, Dialect) Num) Num {
	if i := int64(n.F); float64(i) == n.F && uint64(i-1) < exactLimit-1 { // a float too, but for -0
		return Num{float64(i % divisor), n.tag}
	}
	return slow(n, divisor, d)
}

func anyModBy(n Num, divisor int64, d Dialect) Num { return n.Mod(IntNum(divisor), d, "") }

// Less reports whether n < m, exactly.
func (n Num) Less(m Num) bool { return n.F < m.F || n.F == m.F && n.tag>>1 < m.tag>>1 }

// LessEqual reports whether n <= m, exactly.
func (n Num) LessEqual(m Num) bool { return n.F < m.F || n.F == m.F && n.tag>>1 <= m.tag>>1 }

// Equal reports whether n == m, exactly.
func (n Num) Equal(m Num) bool { return n.F == m.F && n.tag>>1 == m.tag>>1 }

// Min is math.min of two numbers.
func (n Num) Min(m Num) Num {
	if m.Less(n) {
		return m
	}
	return n
}

// Max is math.max of two numbers.
func (n Num) Max(m Num) Num {
	if n.Less(m) {
		return m
	}
	return n
}

// Rounds reports whether an integer for loop runs at all, and how many rounds
// follow the first. The step must not be 0.
func Rounds(start, stop, step int64) (more uint64, runs bool) {
	if step > 0 {
		return uint64(stop-start) / uint64(step), start <= stop
	}
	return uint64(start-stop) / -uint64(step), start >= stop
}

// The methods below are for numbers that, if they are integers, are known to be
// small enough for float arithmetic to be exact, the result included.

// Plus is Add for small numbers.
func (n Num) Plus(m Num) Num { return Num{n.F + m.F, n.tag & m.tag} }

// Minus is Sub for small numbers.
func (n Num) Minus(m Num) Num { return Num{n.F - m.F, n.tag & m.tag} }

// Times is Mul for small numbers whose product, if they are integers, is not 0 times a negative.
func (n Num) Times(m Num) Num { return Num{float64(n.F * m.F), n.tag & m.tag} }

// Magnitude is Abs for a small number.
func (n Num) Magnitude() Num { return Num{math.Abs(n.F), n.tag} }

// Least is Min for small numbers.
func (n Num) Least(m Num) Num {
	if m.F < n.F {
		return m
	}
	return n
}

// Greatest is Max for small numbers.
func (n Num) Greatest(m Num) Num {
	if n.F < m.F {
		return m
	}
	return n
}

// Floor is math.floor.
func (n Num) Floor() Num {
	if n.IsInt() {
		return n
	}
	return FloorNum(n.F)
}

// Ceil is math.ceil.
func (n Num) Ceil() Num {
	if n.IsInt() {
		return n
	}
	return CeilNum(n.F)
}
