package maths

import "math"

// The files named maths_*.go build without the rest of the package.
//
// Go may fuse a product with a following sum, even across an inlined call, and
// does so on arm64 and with GOAMD64=v3. An explicit conversion forbids that, so
// every product in these files is written float64(a*b).

// ModFloat is a % b on floats in Lua 5.4: the exact remainder, with b's sign.
func ModFloat(a, b float64) float64 {
	if a >= 0 && a < b {
		return a
	}
	return ModFloatOutside(a, b)
}

// ModFloatOutside is ModFloat without its test for an a that is in range already.
func ModFloatOutside(a, b float64) float64 {
	// An angle that is being wrapped is seldom more than a turn out.
	if a < 0 && a > -b {
		return a + b
	}
	if a >= b && a-b < b {
		return a - b
	}
	// A rounded quotient can only be too high by one, which the sign of m shows.
	if q := math.Floor(a / b); b > 0 && q < 1<<52 && q > -1<<52 {
		if m := math.FMA(-q, b, a); m > 0 || m == 0 && a > 0 {
			return m
		}
	}
	m := Fmod(a, b)
	if m > 0 && b < 0 || m < 0 && b > 0 {
		m += b
	}
	return m
}

// ModFloat53 is a % b on floats in Lua 5.3. It differs from [ModFloat] only
// where the remainder times b underflows, so never for 1 <= |b|.
func ModFloat53(a, b float64) float64 {
	if a >= 0 && a < b {
		return a
	}
	return modFloat53(a, b)
}

func modFloat53(a, b float64) float64 {
	if b >= 1 {
		return ModFloatOutside(a, b)
	}
	m := Fmod(a, b)
	if m*b < 0 {
		m += b
	}
	return m
}

// ModFloat51 is a % b in Lua 5.1, 5.2, LuaJIT and Luau, which round three times.
func ModFloat51(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// Fmod is C's fmod: the exact remainder, with a's sign.
func Fmod(a, b float64) float64 {
	x, y := math.Abs(a), math.Abs(b)
	q := math.Trunc(x / y)
	if q < 1<<52 && y <= math.MaxFloat64 {
		m := math.FMA(-q, y, x)
		if m < 0 {
			m += y
		}
		return math.Copysign(m, a)
	}
	if m := math.Mod(a, b); m == m {
		return m
	}
	return invalid(a, b)
}

// invalid is the NaN that C returns for arguments outside a function's domain:
// an argument that is NaN already, or else one that prints as "-nan".
func invalid(a, b float64) float64 {
	switch {
	case a != a:
		return a
	case b != b:
		return b
	}
	return math.Float64frombits(0xfff8 << 48)
}

// FloorDivFloat is a // b on floats.
func FloorDivFloat(a, b float64) float64 { return math.Floor(a / b) }

// ModInt is a % b on integers. The caller rules out b == 0, an error in Lua.
func ModInt(a, b int64) int64 {
	m := a % b
	if m != 0 && m^b < 0 {
		m += b
	}
	return m
}

// FloorDivInt is a // b on integers. The caller rules out b == 0, an error in Lua.
func FloorDivInt(a, b int64) int64 {
	q := a / b
	if a^b < 0 && q*b != a {
		q--
	}
	return q
}

// ShiftLeft is a << n: a logical shift, to the right when n is negative.
func ShiftLeft(a, n int64) int64 {
	if n < 0 {
		return int64(uint64(a) >> uint64(-n))
	}
	return a << uint64(n)
}

// ShiftRight is a >> n: a logical shift, to the left when n is negative.
func ShiftRight(a, n int64) int64 {
	if n < 0 {
		return a << uint64(-n)
	}
	return int64(uint64(a) >> uint64(n))
}

// FloatToInt returns the integer that equals f, if there is one.
func FloatToInt(f float64) (int64, bool) {
	if f >= -1<<63 && f < 1<<63 {
		i := int64(f)
		return i, float64(i) == f
	}
	return 0, false
}

// EqualIntFloat is i == f, without rounding i.
func EqualIntFloat(i int64, f float64) bool {
	return float64(i) == f && f < 1<<63 && int64(f) == i
}

// LessIntFloat is i < f, without rounding i.
func LessIntFloat(i int64, f float64) bool {
	if g := float64(i); g != f {
		return g < f
	}
	return f >= 1<<63 || i < int64(f)
}

// LessEqualIntFloat is i <= f, without rounding i.
func LessEqualIntFloat(i int64, f float64) bool {
	if g := float64(i); g != f {
		return g < f
	}
	return f >= 1<<63 || i <= int64(f)
}

// LessFloatInt is f < i, without rounding i.
func LessFloatInt(f float64, i int64) bool { return f == f && !LessEqualIntFloat(i, f) }

// LessEqualFloatInt is f <= i, without rounding i.
func LessEqualFloatInt(f float64, i int64) bool { return f == f && !LessIntFloat(i, f) }

// Min is math.min(a, b): a, unless b is less. So a NaN counts only as a.
func Min(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

// Max is math.max(a, b): a, unless b is greater. So a NaN counts only as a.
func Max(a, b float64) float64 {
	if a < b {
		return b
	}
	return a
}

// MinJIT is math.min(a, b) in LuaJIT on x86-64: b, unless a is less.
func MinJIT(a, b float64) float64 { return Min(b, a) }

// MaxJIT is math.max(a, b) in LuaJIT on x86-64: b, unless a is greater.
func MaxJIT(a, b float64) float64 { return Max(b, a) }

// AbsInt is math.abs on an integer. The least integer is its own result.
func AbsInt(a int64) int64 {
	if a < 0 {
		return -a
	}
	return a
}

// Square is x^2.
func Square(x float64) float64 { return float64(x * x) }

// Deg is math.deg from Lua 5.3 on, and in LuaJIT: radians to degrees.
func Deg(radians float64) float64 { return float64(radians * (180 / Pi)) }

// Deg51 is math.deg in Lua 5.1, 5.2 and Luau, which divide.
func Deg51(radians float64) float64 { return radians / (Pi / 180) }

// Rad is math.rad: degrees to radians.
func Rad(degrees float64) float64 { return float64(degrees * (Pi / 180)) }

// Typed, so that constant expressions round at each step as Lua's do.
const (
	Pi  float64 = math.Pi
	Tau         = 2 * Pi
)
