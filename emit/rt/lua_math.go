package rt

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// Lua 5.3 and 5.4 are usually built with the older functions, so they keep them.
var mathLibrary = []native{
	{"math.abs", mathAbs, inAll},
	{"math.acos", ofFloat(Acos), inAll},
	{"math.asin", ofFloat(Asin), inAll},
	{"math.atan", ofFloat(Atan), inAll &^ since53},
	{"math.atan", mathAtan, since53},
	{"math.atan2", ofFloats(Atan2), inAll &^ since53},
	{"math.atan2", mathAtan, since53},
	{"math.ceil", mathCeil, inAll},
	{"math.clamp", mathClamp, inLuau},
	{"math.cos", ofFloat(Cos), inAll},
	{"math.cosh", ofFloat(Cosh), inAll},
	{"math.deg", ofFloat(Deg), since53 | inJIT},
	{"math.deg", ofFloat(Deg51), in51 | in52 | inLuau},
	{"math.exp", ofFloat(Exp), inAll},
	{"math.floor", mathFloor, inAll},
	{"math.fmod", mathFmod, inAll},
	{"math.frexp", mathFrexp, inAll},
	{"math.ldexp", mathLdexp, inAll},
	{"math.log", ofFloat(Log), in51},
	{"math.log", mathLog, inAll &^ in51},
	{"math.log10", ofFloat(Log10), inAll},
	{"math.max", mathMax, inAll},
	{"math.min", mathMin, inAll},
	{"math.mod", mathFmod, in51},
	{"math.modf", mathModf, inAll},
	{"math.pow", ofFloats(Pow), inAll},
	{"math.rad", ofFloat(Rad), inAll},
	{"math.random", mathRandom, inAll},
	{"math.randomseed", mathRandomSeed, inAll},
	{"math.round", ofFloat(math.Round), inLuau},
	{"math.sign", mathSign, inLuau},
	{"math.sin", ofFloat(Sin), inAll},
	{"math.sinh", ofFloat(Sinh), inAll},
	{"math.sqrt", mathSqrt, inAll},
	{"math.tan", ofFloat(Tan), inAll},
	{"math.tanh", ofFloat(Tanh), inAll},
	{"math.tointeger", mathToInteger, since53},
	{"math.type", mathType, since53},
	{"math.ult", mathUlt, since53},
}

func (l *State) openMath() {
	library := l.newLibrary(mathLibrary)
	library.define(l, "pi", Float(math.Pi))
	library.define(l, "huge", Float(math.Inf(1)))
	if l.dialect.HasIntegers() {
		library.define(l, "maxinteger", Int(math.MaxInt64))
		library.define(l, "mininteger", Int(math.MinInt64))
	}
	l.register("math", library)
}

func ofFloat(f func(float64) float64) Code {
	return func(l *State, n int, x, _, _, _ Value) (Value, int) { return Float(f(l.checkFloat(x, 1, n))), 1 }
}

func ofFloats(f func(x, y float64) float64) Code {
	return func(l *State, n int, x, y, _, _ Value) (Value, int) {
		return Float(f(l.checkFloat(x, 1, n), l.checkFloat(y, 2, n))), 1
	}
}

func mathSqrt(l *State, n int, x, _, _, _ Value) (Value, int) {
	return Float(math.Sqrt(l.checkFloat(x, 1, n))), 1
}

func mathAbs(l *State, n int, x, _, _, _ Value) (Value, int) {
	if x.IsInt() {
		return Int(AbsInt(x.AsInt())), 1
	}
	return Float(math.Abs(l.checkFloat(x, 1, n))), 1
}

func mathAtan(l *State, n int, y, x, _, _ Value) (Value, int) {
	if x.IsNil() {
		return Float(Atan(l.checkFloat(y, 1, n))), 1
	}
	return Float(Atan2(l.checkFloat(y, 1, n), l.checkFloat(x, 2, n))), 1
}

// rounded boxes a whole float as math.floor returns it.
func (l *State) rounded(f float64) Value {
	if l.dialect >= Lua53 && f >= -0x1p63 && f < 0x1p63 {
		return Int(int64(f))
	}
	return Float(f)
}

func mathFloor(l *State, n int, x, _, _, _ Value) (Value, int) {
	if x.IsInt() {
		return x, 1
	}
	return l.rounded(math.Floor(l.checkFloat(x, 1, n))), 1
}

func mathCeil(l *State, n int, x, _, _, _ Value) (Value, int) {
	if x.IsInt() {
		return x, 1
	}
	return l.rounded(math.Ceil(l.checkFloat(x, 1, n))), 1
}

func mathFmod(l *State, n int, x, y, _, _ Value) (Value, int) {
	switch {
	case !x.IsInt() || !y.IsInt():
		return Float(Fmod(l.checkFloat(x, 1, n), l.checkFloat(y, 2, n))), 1
	case y.AsInt() == 0:
		panic(l.argError(2, "zero"))
	}
	return Int(x.AsInt() % y.AsInt()), 1
}

func mathModf(l *State, n int, x, _, _, _ Value) (Value, int) {
	if x.IsInt() {
		return l.return2(x, Float(0))
	}
	f := l.checkFloat(x, 1, n)
	whole, fraction := math.Trunc(f), 0.0
	if whole != f {
		fraction = f - whole
	} else if l.dialect < Lua53 {
		fraction = math.Copysign(0, f)
	}
	return l.return2(l.rounded(whole), Float(fraction))
}

func mathFrexp(l *State, n int, x, _, _, _ Value) (Value, int) {
	fraction, exponent := math.Frexp(l.checkFloat(x, 1, n))
	return l.return2(Float(fraction), l.Whole(int64(exponent)))
}

func mathLdexp(l *State, n int, x, exponent, _, _ Value) (Value, int) {
	return Float(math.Ldexp(l.checkFloat(x, 1, n), int(int32(l.checkInt(exponent, 2, n))))), 1
}

func mathLog(l *State, n int, v, radix, _, _ Value) (Value, int) {
	x := l.checkFloat(v, 1, n)
	if n < 2 || radix.IsNil() && l.dialect != LuaJIT {
		return Float(Log(x)), 1
	}
	switch base := l.checkFloat(radix, 2, n); {
	case l.dialect == LuaJIT:
		return Float(Log2(x) * (1 / Log2(base))), 1
	case base == 2 && l.dialect != Lua52:
		return Float(Log2(x)), 1
	case base == 10:
		return Float(Log10(x)), 1
	default:
		return Float(Log(x) / Log(base)), 1
	}
}

func mathMin(l *State, n int, a, b, c, d Value) (Value, int) {
	if n == 2 && a.p == b.p && a.IsNumber() && l.dialect != LuaJIT {
		if l.Less(b, a, "") {
			return b, 1
		}
		return a, 1
	}
	return l.extreme(l.Varargs(0, n, a, b, c, d), false), 1
}

func mathMax(l *State, n int, a, b, c, d Value) (Value, int) {
	if n == 2 && a.p == b.p && a.IsNumber() && l.dialect != LuaJIT {
		if l.Less(a, b, "") {
			return b, 1
		}
		return a, 1
	}
	return l.extreme(l.Varargs(0, n, a, b, c, d), true), 1
}

// extreme is math.min or math.max. From 5.3 on they take whatever < does.
func (l *State) extreme(args []Value, greatest bool) Value {
	if l.dialect >= Lua53 {
		l.checkAny(1, len(args))
		best := args[0]
		for _, v := range args[1:] {
			if greatest && l.Less(best, v, "") || !greatest && l.Less(v, best, "") {
				best = v
			}
		}
		return best
	}
	best := l.checkFloat(At(args, 0), 1, len(args))
	for i := 1; i < len(args); i++ {
		switch x := l.checkFloat(args[i], i+1, len(args)); {
		case l.dialect == LuaJIT && greatest:
			best = MaxJIT(best, x)
		case l.dialect == LuaJIT:
			best = MinJIT(best, x)
		case greatest:
			best = Max(best, x)
		default:
			best = Min(best, x)
		}
	}
	return Float(best)
}

func mathToInteger(l *State, n int, v, _, _, _ Value) (Value, int) {
	l.checkAny(1, n)
	if number, ok := l.toNumber(v); ok {
		if i, ok := number.Value().Int(); ok {
			return Int(i), 1
		}
	}
	return Value{}, 1
}

func mathType(l *State, n int, v, _, _, _ Value) (Value, int) {
	switch l.checkAny(1, n); {
	case v.IsInt():
		return String("integer"), 1
	case v.IsFloat():
		return String("float"), 1
	}
	return Value{}, 1
}

func mathUlt(l *State, n int, a, b, _, _ Value) (Value, int) {
	return Bool(uint64(l.checkInt(a, 1, n)) < uint64(l.checkInt(b, 2, n))), 1
}

// A xoshiro is Blackman and Vigna's xoshiro256**, seeded as Lua 5.4 seeds it.
type xoshiro [4]uint64

func (s *xoshiro) seed(a, b int64) {
	*s = xoshiro{uint64(a), 0xff, uint64(b), 0}
	for range 16 {
		s.next()
	}
}

func (s *xoshiro) next() uint64 {
	a, b, c, d := s[0], s[1], s[2]^s[0], s[3]^s[1]
	s[0], s[1], s[2], s[3] = a^d, b^c, c^b<<17, bits.RotateLeft64(d, 45)
	return bits.RotateLeft64(b*5, 7) * 9
}

// Random is math.random().
func (l *State) Random() float64 { return float64(float64(int64(l.random.next()>>11)) * 0x1p-53) }

// between draws from low to high inclusive, without bias.
func (s *xoshiro) between(low, high int64) int64 {
	span := uint64(high - low)
	mask := uint64(1)<<bits.Len64(span) - 1
	for {
		if r := s.next() & mask; r <= span {
			return low + int64(r)
		}
	}
}

func mathRandom(l *State, n int, a, b, _, _ Value) (Value, int) {
	var low, high int64
	switch n {
	case 0:
		return Float(l.Random()), 1
	case 1:
		if low, high = 1, l.checkInt(a, 1, n); high == 0 && l.dialect == Lua54 {
			return Int(int64(l.random.next())), 1
		}
	case 2:
		low, high = l.checkInt(a, 1, n), l.checkInt(b, 2, n)
	default:
		panic(l.fault("wrong number of arguments"))
	}
	switch {
	case low <= high:
		return l.Whole(l.random.between(low, high)), 1
	case l.dialect == LuaJIT:
		return Float(math.Floor(l.Random()*float64(high-low+1)) + float64(low)), 1
	case l.dialect >= Lua53:
		n = 1
	}
	panic(l.argError(n, "interval is empty"))
}

func mathRandomSeed(l *State, n int, a, b, _, _ Value) (Value, int) {
	switch {
	case l.dialect < Lua54:
		l.random.seed(truncate(l.checkFloat(a, 1, n)), 0)
		return Value{}, 0
	case n == 0:
		a, b = Int(rand.Int64()), Int(rand.Int64())
	}
	first, second := l.checkInt(a, 1, 1), l.optInt(b, 2, 0)
	l.random.seed(first, second)
	return l.return2(Int(first), Int(second))
}
