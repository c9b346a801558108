package eval

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

func mathLibrary(dialect parse.Dialect) *Table {
	t := natives(map[string]native{
		"abs": single(mathAbs), "floor": rounding(math.Floor), "ceil": rounding(math.Ceil),
		"min": extreme(parse.Less), "max": extreme(parse.Greater),
		"fmod": single(mathFmod), "modf": mathModf, "atan": single(mathAtan), "log": single(mathLog),
		"atan2": ofTwo(rt.Atan2), "pow": ofTwo(rt.Pow),
	})
	t.SetField("pi", Float(math.Pi))
	t.SetField("huge", Float(math.Inf(1)))
	addUnary(t, map[string]func(float64) float64{
		"sin": rt.Sin, "cos": rt.Cos, "tan": rt.Tan, "asin": rt.Asin, "acos": rt.Acos,
		"sinh": rt.Sinh, "cosh": rt.Cosh, "tanh": rt.Tanh, "exp": rt.Exp, "log10": rt.Log10,
		"sqrt": math.Sqrt, "deg": rt.Deg, "rad": rt.Rad,
	})
	switch dialect {
	case parse.AnyLua, parse.Lua53, parse.Lua54, parse.Cfx:
		t.SetField("maxinteger", Int(math.MaxInt64))
		t.SetField("mininteger", Int(math.MinInt64))
	case parse.Lua51, parse.Lua52:
		addUnary(t, map[string]func(float64) float64{"deg": rt.Deg51})
	case parse.Luau:
		t.SetField("clamp", Native(ofThree(clamp)))
		addUnary(t, map[string]func(float64) float64{"deg": rt.Deg51, "round": math.Round, "sign": sign})
	case parse.GLua:
		t.SetField("Clamp", Native(ofThree(clamp)))
		t.SetField("AngleDifference", Native(ofTwo(func(a, b float64) float64 { return halfTurnDegrees(a - b) })))
		addUnary(t, map[string]func(float64) float64{"NormalizeAngle": halfTurnDegrees})
	}
	return t
}

// addPico8Maths adds PICO-8's globals, which measure angles in turns with Y
// down. They compute in doubles, not in its 16.16 fixed point.
func addPico8Maths(globals *Table) {
	addUnary(globals, map[string]func(float64) float64{
		"cos": func(t float64) float64 { return rt.Cos(2 * math.Pi * t) },
		"sin": func(t float64) float64 { return -rt.Sin(2 * math.Pi * t) },
		"sgn": func(x float64) float64 { return math.Copysign(1, x+0) },
		"flr": math.Floor, "ceil": math.Ceil, "abs": math.Abs, "sqrt": math.Sqrt,
	})
	globals.SetField("min", Native(ofTwo(rt.Min)))
	globals.SetField("max", Native(ofTwo(rt.Max)))
	globals.SetField("mid", Native(ofThree(func(a, b, c float64) float64 { return clamp(a, min(b, c), max(b, c)) })))
	globals.SetField("atan2", Native(ofTwo(func(dx, dy float64) float64 {
		return rt.ModFloat(rt.Atan2(-dy, dx)/(2*math.Pi), 1)
	})))
}

func clamp(x, low, high float64) float64 { return rt.Min(rt.Max(x, low), high) }

func halfTurnDegrees(x float64) float64 { return rt.ModFloat51(x+180, 360) - 180 }

func sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return 0
	}
	return math.Copysign(1, x)
}

func addUnary(t *Table, functions map[string]func(float64) float64) {
	for name, body := range functions {
		general := single(func(m *Machine, args []Value) Value { return Float(body(m.number(first(args)))) })
		t.SetField(name, Value{kind: functionKind, ref: &function{native: general, unary: body}})
	}
}

func ofTwo(body func(a, b float64) float64) native {
	return single(func(m *Machine, args []Value) Value {
		return Float(body(m.number(first(args)), m.number(at(args, 1))))
	})
}

func ofThree(body func(a, b, c float64) float64) native {
	return single(func(m *Machine, args []Value) Value {
		return Float(body(m.number(first(args)), m.number(at(args, 1)), m.number(at(args, 2))))
	})
}

func mathAbs(m *Machine, args []Value) Value {
	if i, ok := first(args).Integer(); ok {
		return Int(rt.AbsInt(i))
	}
	return Float(math.Abs(m.number(first(args))))
}

func rounding(round func(float64) float64) native {
	return single(func(m *Machine, args []Value) Value {
		if first(args).kind == intKind {
			return args[0]
		}
		f := round(m.number(first(args)))
		if i, ok := rt.FloatToInt(f); ok && m.Dialect.HasIntegers() {
			return Int(i)
		}
		return Float(f)
	})
}

// extreme returns min or max: a later argument wins if it compares so with the best.
func extreme(beats parse.Op) native {
	return single(func(m *Machine, args []Value) Value {
		best := first(args)
		m.number(best)
		for _, value := range args[1:] {
			if m.number(value); m.compare(beats, value, best) {
				best = value
			}
		}
		return best
	})
}

func mathFmod(m *Machine, args []Value) Value {
	x, isInteger := first(args).Integer()
	if y, ok := at(args, 1).Integer(); ok && isInteger {
		if y == 0 {
			m.raise("bad argument to fmod: zero")
		}
		return Int(x % y)
	}
	return Float(rt.Fmod(m.number(first(args)), m.number(at(args, 1))))
}

func mathModf(m *Machine, args []Value) []Value {
	x := m.number(first(args))
	if math.IsInf(x, 0) {
		return []Value{Float(x), Float(0)}
	}
	return []Value{Float(math.Trunc(x)), Float(x - math.Trunc(x))}
}

// mathAtan ignores a second argument in the dialects that do.
func mathAtan(m *Machine, args []Value) Value {
	if at(args, 1).IsNil() || !m.Dialect.HasIntegers() {
		return Float(rt.Atan(m.number(first(args))))
	}
	return Float(rt.Atan2(m.number(args[0]), m.number(args[1])))
}

func mathLog(m *Machine, args []Value) Value {
	x := m.number(first(args))
	if at(args, 1).IsNil() || m.Dialect == parse.Lua51 {
		return Float(rt.Log(x))
	}
	switch base := m.number(args[1]); base {
	case 2:
		return Float(rt.Log2(x))
	case 10:
		return Float(rt.Log10(x))
	default:
		return Float(rt.Log(x) / rt.Log(base))
	}
}
