package stdlib

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// Lua 5.3 and 5.4 are usually built with the older functions, so they keep them.
var mathLibrary = []lua.Builtin{
	{Name: "math.abs", Code: mathAbs, In: lua.InAll},
	{Name: "math.acos", Code: ofFloat(maths.Acos), In: lua.InAll},
	{Name: "math.asin", Code: ofFloat(maths.Asin), In: lua.InAll},
	{Name: "math.atan", Code: ofFloat(maths.Atan), In: lua.InAll &^ lua.Since53},
	{Name: "math.atan", Code: mathAtan, In: lua.Since53},
	{Name: "math.atan2", Code: ofFloats(maths.Atan2), In: lua.InAll &^ lua.Since53},
	{Name: "math.atan2", Code: mathAtan, In: lua.In53 | lua.In54},
	{Name: "math.ceil", Code: mathCeil, In: lua.InAll},
	{Name: "math.clamp", Code: mathClamp, In: lua.InLuau},
	{Name: "math.cos", Code: ofFloat(maths.Cos), In: lua.InAll},
	{Name: "math.cosh", Code: ofFloat(maths.Cosh), In: lua.InAll &^ lua.In55},
	{Name: "math.deg", Code: ofFloat(maths.Deg), In: lua.Since53 | lua.InJIT},
	{Name: "math.deg", Code: ofFloat(maths.Deg51), In: lua.In51 | lua.In52 | lua.InLuau},
	{Name: "math.exp", Code: ofFloat(maths.Exp), In: lua.InAll},
	{Name: "math.floor", Code: mathFloor, In: lua.InAll},
	{Name: "math.fmod", Code: mathFmod, In: lua.InAll},
	{Name: "math.frexp", Code: mathFrexp, In: lua.InAll},
	{Name: "math.ldexp", Code: mathLdexp, In: lua.InAll},
	{Name: "math.lerp", Code: mathLerp, In: lua.InLuau},
	{Name: "math.log", Code: ofFloat(maths.Log), In: lua.In51},
	{Name: "math.log", Code: mathLog, In: lua.InAll &^ lua.In51},
	{Name: "math.log10", Code: ofFloat(maths.Log10), In: lua.InAll &^ lua.In55},
	{Name: "math.map", Code: mathMap, In: lua.InLuau},
	{Name: "math.max", Code: mathMax, In: lua.InAll},
	{Name: "math.min", Code: mathMin, In: lua.InAll},
	{Name: "math.mod", Code: mathFmod, In: lua.In51},
	{Name: "math.modf", Code: mathModf, In: lua.InAll},
	{Name: "math.pow", Code: ofFloats(maths.Pow), In: lua.InAll &^ lua.In55},
	{Name: "math.rad", Code: ofFloat(maths.Rad), In: lua.InAll},
	{Name: "math.random", Code: mathRandom, In: lua.InAll},
	{Name: "math.randomseed", Code: mathRandomSeed, In: lua.InAll},
	{Name: "math.round", Code: ofFloat(math.Round), In: lua.InLuau},
	{Name: "math.sign", Code: ofFloat(sign), In: lua.InLuau},
	{Name: "math.sin", Code: ofFloat(maths.Sin), In: lua.InAll},
	{Name: "math.sinh", Code: ofFloat(maths.Sinh), In: lua.InAll &^ lua.In55},
	{Name: "math.sqrt", Code: mathSqrt, In: lua.InAll},
	{Name: "math.tan", Code: ofFloat(maths.Tan), In: lua.InAll},
	{Name: "math.tanh", Code: ofFloat(maths.Tanh), In: lua.InAll &^ lua.In55},
	{Name: "math.tointeger", Code: mathToInteger, In: lua.Since53},
	{Name: "math.type", Code: mathType, In: lua.Since53},
	{Name: "math.ult", Code: mathUlt, In: lua.Since53},
}

func openMath(l *lua.State) {
	library := l.NewLibrary(mathLibrary)
	library.Define(l, "pi", lua.Float(math.Pi))
	library.Define(l, "huge", lua.Float(math.Inf(1)))
	if l.Dialect().HasIntegers() {
		library.Define(l, "maxinteger", lua.Int(math.MaxInt64))
		library.Define(l, "mininteger", lua.Int(math.MinInt64))
	}
	l.Register("math", library)
}

func ofFloat(f func(float64) float64) lua.Code {
	return func(l *lua.State, n int, x, _, _, _ lua.Value) (lua.Value, int) {
		return lua.Float(f(l.CheckFloat(x, 1, n))), 1
	}
}

func ofFloats(f func(x, y float64) float64) lua.Code {
	return func(l *lua.State, n int, x, y, _, _ lua.Value) (lua.Value, int) {
		return lua.Float(f(l.CheckFloat(x, 1, n), l.CheckFloat(y, 2, n))), 1
	}
}

func mathSqrt(l *lua.State, n int, x, _, _, _ lua.Value) (lua.Value, int) {
	return lua.Float(math.Sqrt(l.CheckFloat(x, 1, n))), 1
}

func mathAbs(l *lua.State, n int, x, _, _, _ lua.Value) (lua.Value, int) {
	if x.IsInt() {
		return lua.Int(maths.AbsInt(x.AsInt())), 1
	}
	return lua.Float(math.Abs(l.CheckFloat(x, 1, n))), 1
}

func mathAtan(l *lua.State, n int, y, x, _, _ lua.Value) (lua.Value, int) {
	if x.IsNil() {
		return lua.Float(maths.Atan(l.CheckFloat(y, 1, n))), 1
	}
	return lua.Float(maths.Atan2(l.CheckFloat(y, 1, n), l.CheckFloat(x, 2, n))), 1
}

// rounded boxes a whole float as math.floor returns it.
func rounded(l *lua.State, f float64) lua.Value {
	if l.Dialect() >= core.Lua53 && f >= -0x1p63 && f < 0x1p63 {
		return lua.Int(int64(f))
	}
	return lua.Float(f)
}

func mathFloor(l *lua.State, n int, x, _, _, _ lua.Value) (lua.Value, int) {
	if x.IsInt() {
		return x, 1
	}
	return rounded(l, math.Floor(l.CheckFloat(x, 1, n))), 1
}

func mathCeil(l *lua.State, n int, x, _, _, _ lua.Value) (lua.Value, int) {
	if x.IsInt() {
		return x, 1
	}
	return rounded(l, math.Ceil(l.CheckFloat(x, 1, n))), 1
}

func mathFmod(l *lua.State, n int, x, y, _, _ lua.Value) (lua.Value, int) {
	switch {
	case !x.IsInt() || !y.IsInt():
		return lua.Float(maths.Fmod(l.CheckFloat(x, 1, n), l.CheckFloat(y, 2, n))), 1
	case y.AsInt() == 0:
		panic(l.ArgError(2, "zero"))
	}
	return lua.Int(x.AsInt() % y.AsInt()), 1
}

func mathModf(l *lua.State, n int, x, _, _, _ lua.Value) (lua.Value, int) {
	if x.IsInt() {
		return l.Return2(x, lua.Float(0))
	}
	f := l.CheckFloat(x, 1, n)
	whole, fraction := math.Trunc(f), 0.0
	if whole != f {
		fraction = f - whole
	} else if l.Dialect() < core.Lua53 {
		fraction = math.Copysign(0, f)
	}
	return l.Return2(rounded(l, whole), lua.Float(fraction))
}

func mathFrexp(l *lua.State, n int, x, _, _, _ lua.Value) (lua.Value, int) {
	fraction, exponent := math.Frexp(l.CheckFloat(x, 1, n))
	return l.Return2(lua.Float(fraction), l.Whole(int64(exponent)))
}

func mathLdexp(l *lua.State, n int, x, exponent, _, _ lua.Value) (lua.Value, int) {
	return lua.Float(math.Ldexp(l.CheckFloat(x, 1, n), int(int32(l.CheckInt(exponent, 2, n))))), 1
}

func mathLog(l *lua.State, n int, v, radix, _, _ lua.Value) (lua.Value, int) {
	x := l.CheckFloat(v, 1, n)
	if n < 2 || radix.IsNil() && l.Dialect() != core.LuaJIT {
		return lua.Float(maths.Log(x)), 1
	}
	switch base := l.CheckFloat(radix, 2, n); {
	case l.Dialect() == core.LuaJIT:
		return lua.Float(maths.Log2(x) * (1 / maths.Log2(base))), 1
	case base == 2 && l.Dialect() != core.Lua52:
		return lua.Float(maths.Log2(x)), 1
	case base == 10:
		return lua.Float(maths.Log10(x)), 1
	default:
		return lua.Float(maths.Log(x) / maths.Log(base)), 1
	}
}

func mathMin(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	if n == 2 && a.SameTag(b) && a.IsNumber() && l.Dialect() != core.LuaJIT {
		if l.Less(b, a, "") {
			return b, 1
		}
		return a, 1
	}
	return extreme(l, l.Varargs(0, n, a, b, c, d), false), 1
}

func mathMax(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	if n == 2 && a.SameTag(b) && a.IsNumber() && l.Dialect() != core.LuaJIT {
		if l.Less(a, b, "") {
			return b, 1
		}
		return a, 1
	}
	return extreme(l, l.Varargs(0, n, a, b, c, d), true), 1
}

// extreme is math.min or math.max. From 5.3 on they take whatever < does.
func extreme(l *lua.State, args []lua.Value, greatest bool) lua.Value {
	if l.Dialect() >= core.Lua53 {
		l.CheckAny(1, len(args))
		best := args[0]
		for _, v := range args[1:] {
			if greatest && l.Less(best, v, "") || !greatest && l.Less(v, best, "") {
				best = v
			}
		}
		return best
	}
	best := l.CheckFloat(lua.At(args, 0), 1, len(args))
	for i := 1; i < len(args); i++ {
		switch x := l.CheckFloat(args[i], i+1, len(args)); {
		case l.Dialect() == core.LuaJIT && greatest:
			best = maths.MaxJIT(best, x)
		case l.Dialect() == core.LuaJIT:
			best = maths.MinJIT(best, x)
		case greatest:
			best = maths.Max(best, x)
		default:
			best = maths.Min(best, x)
		}
	}
	return lua.Float(best)
}

func mathToInteger(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	if number, ok := l.ToNumber(v); ok {
		if i, ok := lua.NumValue(number).Int(); ok {
			return lua.Int(i), 1
		}
	}
	return lua.Value{}, 1
}

func mathType(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	switch l.CheckAny(1, n); {
	case v.IsInt():
		return lua.String("integer"), 1
	case v.IsFloat():
		return lua.String("float"), 1
	}
	return lua.Value{}, 1
}

func mathUlt(l *lua.State, n int, a, b, _, _ lua.Value) (lua.Value, int) {
	return lua.Bool(uint64(l.CheckInt(a, 1, n)) < uint64(l.CheckInt(b, 2, n))), 1
}

func mathRandom(l *lua.State, n int, a, b, _, _ lua.Value) (lua.Value, int) {
	var low, high int64
	switch n {
	case 0:
		return lua.Float(l.Random()), 1
	case 1:
		if low, high = 1, l.CheckInt(a, 1, n); high == 0 && l.Dialect() >= core.Lua54 {
			return lua.Int(int64(l.Generator.Next())), 1
		}
	case 2:
		low, high = l.CheckInt(a, 1, n), l.CheckInt(b, 2, n)
	default:
		panic(l.Fault("wrong number of arguments"))
	}
	switch {
	case low <= high:
		return l.Whole(l.Generator.Between(low, high)), 1
	case l.Dialect() == core.LuaJIT:
		return lua.Float(math.Floor(l.Random()*float64(high-low+1)) + float64(low)), 1
	case l.Dialect() >= core.Lua53:
		n = 1
	}
	panic(l.ArgError(n, "interval is empty"))
}

func mathRandomSeed(l *lua.State, n int, a, b, _, _ lua.Value) (lua.Value, int) {
	switch {
	case l.Dialect() < core.Lua54:
		l.Generator.Seed(core.Truncate(l.CheckFloat(a, 1, n)), 0)
		return lua.Value{}, 0
	case n == 0:
		a, b = lua.Int(l.Generator.Arbitrary()), lua.Int(l.Generator.Arbitrary())
	}
	first, second := l.CheckInt(a, 1, 1), l.OptInt(b, 2, 0)
	l.Generator.Seed(first, second)
	return l.Return2(lua.Int(first), lua.Int(second))
}
