package lower

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// floatFunctions are the functions of the runtime for library functions on floats, by their number of arguments.
var floatFunctions = [...]map[string]string{
	1: {
		"math.sin": "Sin", "math.cos": "Cos", "math.tan": "Tan", "math.asin": "Asin", "math.acos": "Acos", "math.atan": "Atan",
		"math.sinh": "Sinh", "math.cosh": "Cosh", "math.tanh": "Tanh", "math.exp": "Exp", "math.log": "Log", "math.log10": "Log10",
		"math.rad": "Rad", "math.deg": "Deg",
	},
	2: {"math.atan2": "Atan2", "math.atan": "Atan2", "math.pow": "Pow"},
}

// intrinsic lowers a call of a library function to plain Go, if its arguments allow that.
func (b *builder) intrinsic(in invocation) ([]value, bool) {
	name, args := in.Builtin.Name, in.args.fixed
	var lower func(args []value) []value
	switch {
	case name == "math.random" && (len(args) == 1 || len(args) == 2) && b.areNumbers(in, 0):
		draw := [...]string{1: "RandomUpTo", 2: "RandomRange"}[len(args)]
		bounds := allAs(integer, b.wholeArguments(in, 0))
		return []value{b.whole(runtime(ir.Writes|ir.Fails|ir.UsesState, draw, append([]ir.Expr{siteLit(in.at)}, bounds...)...))}, true
	case name == "string.char" && len(args) == 1 && b.areNumbers(in, 0):
		tooLarge := b.Try(func(l *lua.State) { b.trying(in)(l, []rt.Value{b.Whole(-1)}) })
		return []value{b.of(infer.String, with(ir.Fails, rtCall("Char", b.wholeArguments(in, 0)[0].x, lit(tooLarge.Error()))))}, true
	case strings.HasPrefix(name, "math.") && !slices.ContainsFunc(args, func(v value) bool { return !v.numeric() }):
		lower = b.mathIntrinsic(in)
	case strings.HasPrefix(name, "string.") && len(args) > 0 && args[0].form == text:
		return b.stringIntrinsic(in)
	case strings.HasPrefix(name, "bit"):
		return b.wordIntrinsic(in)
	default:
		return b.baseIntrinsic(in)
	}
	if lower == nil || !b.failsOnNil(in, len(args)) {
		return nil, false
	}
	if len(args) == 2 && (name == "math.min" || name == "math.max") {
		b.requireEither(args, b.trying(in))
	}
	return lower(b.require(args, len(args), b.trying(in))), true
}

// failsOnNil reports whether it is an error for any of the first n arguments that may be nil to be so.
func (b *builder) failsOnNil(in invocation, n int) bool {
	optional := 0
	for i, arg := range in.args.fixed[:n] {
		if arg.optional {
			if optional++; b.fault(b.trying(in), in.args.fixed, i) == "" {
				return false
			}
		}
	}
	return optional < 2 || n == 2
}

func (b *builder) mathIntrinsic(in invocation) func([]value) []value {
	name, n := in.Builtin.Name, len(in.args.fixed)
	result := b.repOf(in.Results.At(0))
	one := func(lower func(args []value) ir.Expr) func([]value) []value {
		return func(args []value) []value { return []value{{lower(args), result}} }
	}
	switch function := b.floatFunction(name, n); {
	case function != nil:
		return one(func(args []value) ir.Expr { return &ir.Call{Fun: function, Args: allAs(float, args)} })
	case n == 1 && (name == "math.floor" || name == "math.ceil"):
		return one(func(args []value) ir.Expr { return round(name, args[0], result.form) })
	case n == 1 && name == "math.abs":
		return one(func(args []value) ir.Expr { return absolute(args[0]) })
	case n > 1 && (name == "math.min" || name == "math.max"):
		return one(func(args []value) ir.Expr { return b.extreme(name, args, result.form) })
	case n == 2 && name == "math.fmod" && result.form == float:
		return one(func(args []value) ir.Expr { return rtCall("Fmod", allAs(float, args)...) })
	case n == 0 && name == "math.random":
		return one(func([]value) ir.Expr { return runtime(ir.Writes|ir.UsesState, "Random") })
	}
	return nil
}

// areNumbers reports whether the arguments from one on are numbers, or else a nil that is an error.
func (b *builder) areNumbers(in invocation, from int) bool {
	for i, arg := range in.args.fixed {
		if i >= from && (!arg.numeric() || arg.optional && b.fault(b.trying(in), in.args.fixed, i) == "") {
			return false
		}
	}
	return true
}

// wholeArguments checks the arguments in turn, and makes integers of those from one on, which are numbers.
func (b *builder) wholeArguments(in invocation, from int) []value {
	args := in.args.fixed
	mayFail := func(v value) bool { return v.optional || v.form == float || v.form == number }
	// Lua evaluates all arguments before it finds fault with any.
	if first := slices.IndexFunc(args, mayFail); first >= 0 && observable(args[first+1:]) {
		b.flush(args)
	}
	return b.each(len(args), func(i int) value {
		arg := args[i]
		if arg.optional {
			arg = b.must(arg, b.fault(b.trying(in), args, i))
		}
		if i < from {
			return arg
		}
		return b.asInteger(arg, b.trying(in), args, i)
	})
}

// asInteger converts a number that is one of the operands of an operation on integers.
func (b *builder) asInteger(v value, try attempt, operands []value, i int) value {
	if position, isWhole := positionOf(v); isWhole {
		return b.of(infer.Int, position)
	}
	if !b.Dialect.HasIntegers() {
		return b.of(infer.Int, rtCall("Truncate", v.x))
	}
	return b.checkedInteger(v, try, operands, i)
}

// checkedInteger is asInteger for a dialect in which a fraction is an error.
func (b *builder) checkedInteger(v value, try attempt, operands []value, i int) value {
	samples := make([]rt.Value, len(operands))
	for j, operand := range operands {
		samples[j] = b.sample(operand.t)
	}
	samples[i] = rt.Float(0.5)
	fault := b.Try(func(l *lua.State) { try(l, samples) })
	return b.of(infer.Int, with(ir.Fails, rtCall("Position", convertNumber(v, number), lit(fault.Error()))))
}

func (b *builder) floatFunction(name string, args int) *ir.Name {
	switch {
	case args == 0 || args >= len(floatFunctions) || name == "math.atan" && args == 2 && !b.Dialect.HasIntegers():
		return nil
	case name == "math.sqrt" && args == 1:
		return &ir.Name{Package: ir.Math, Name: "Sqrt"}
	case name == "math.deg" && args == 1 && !b.Dialect.HasIntegers() && b.Dialect != core.LuaJIT:
		return rtName("Deg51")
	case floatFunctions[args][name] != "":
		return rtName(floatFunctions[args][name])
	}
	return nil
}

func allAs(to form, args []value) []ir.Expr {
	converted := make([]ir.Expr, len(args))
	for i, arg := range args {
		converted[i] = convertNumber(arg, to)
	}
	return converted
}

func round(name string, v value, result form) ir.Expr {
	direction := map[string]string{"math.floor": "Floor", "math.ceil": "Ceil"}[name]
	switch {
	case v.form == integer:
		return v.x
	case result == float:
		return mathCall(direction, v.x)
	case result == integer && direction == "Floor" && integerQuotient(v.x) != nil:
		return rtCall("FloorQuotient", integerQuotient(v.x)...)
	case result == integer:
		return &ir.Convert{Type: ir.Int64, X: mathCall(direction, convertNumber(v, float))}
	case v.form == float:
		return rtCall(direction+"Num", v.x)
	}
	return method(v.x, direction)
}

// integerQuotient returns the operands of x, if that divides an integer by a whole constant above 1.
func integerQuotient(x ir.Expr) []ir.Expr {
	quotient, isBinary := x.(*ir.Binary)
	if !isBinary || quotient.Op != "/" {
		return nil
	}
	dividend, isConverted := quotient.X.(*ir.Convert)
	divisor, isLiteral := quotient.Y.(*ir.Lit)
	if !isConverted || !isLiteral {
		return nil
	}
	if n, isWhole := rt.FloatToInt(divisor.Value.(float64)); isWhole && n > 1 {
		return []ir.Expr{dividend.X, lit(n)}
	}
	return nil
}

func absolute(v value) ir.Expr {
	switch v.form {
	case integer:
		return rtCall("AbsInt", v.x)
	case float:
		return mathCall("Abs", v.x)
	}
	if v.t.FitsFloat() {
		return method(v.x, "Magnitude")
	}
	return method(v.x, "Abs")
}

func (b *builder) extreme(name string, args []value, result form) ir.Expr {
	function := map[string]string{"math.min": "Min", "math.max": "Max"}[name]
	operands := allAs(result, args)
	if result == integer {
		return &ir.Call{Fun: &ir.Name{Name: strings.ToLower(function)}, Args: operands}
	}
	if result == number && !slices.ContainsFunc(args, func(v value) bool { return !v.t.FitsFloat() }) {
		function = map[string]string{"Min": "Least", "Max": "Greatest"}[function]
	}
	x := operands[0]
	for _, next := range operands[1:] {
		switch {
		case result == number:
			x = method(x, function, next)
		case b.Dialect == core.LuaJIT:
			x = rtCall(function+"JIT", x, next)
		default:
			x = rtCall(function, x, next)
		}
	}
	return x
}

func (b *builder) stringIntrinsic(in invocation) ([]value, bool) {
	if lower := b.positionalLowering(in); lower != nil && b.areNumbers(in, 1) {
		args := b.wholeArguments(in, 1)
		return []value{lower(args[0].x, allAs(integer, args[1:]))}, true
	}
	lower := b.stringLowering(in)
	if lower == nil {
		return nil, false
	}
	return lower(b.require(in.args.fixed, 1, b.trying(in))), true
}

// positionalLowering lowers the functions that take a string and then integers.
func (b *builder) positionalLowering(in invocation) func(s ir.Expr, rest []ir.Expr) value {
	switch name, n := in.Builtin.Name, len(in.args.fixed); {
	case name == "string.sub" && (n == 2 || n == 3):
		return func(s ir.Expr, rest []ir.Expr) value {
			return b.of(infer.String, rtCall("Substring", s, rest[0], append(rest, count(-1))[1]))
		}
	case name == "string.byte" && (n <= 2 || infer.ReadsOneByte(in.node)):
		return func(s ir.Expr, rest []ir.Expr) value {
			return b.byteAt(s, append(rest, count(1))[0])
		}
	case name == "string.rep" && n == 2:
		return func(s ir.Expr, rest []ir.Expr) value {
			return b.of(infer.String, with(ir.Fails, rtCall("Repeat", siteLit(in.at), s, rest[0], lit(""))))
		}
	}
	return nil
}

func (b *builder) byteAt(s, position ir.Expr) value {
	if b.Dialect.HasIntegers() {
		return b.of(infer.Int|infer.Nil, rtCall("ByteAt", s, position))
	}
	return b.of(infer.Float|infer.Nil, rtCall("FloatByteAt", s, position))
}

// bytes lowers the first so many results of string.byte(s, i, j), or returns nil.
func (b *builder) bytes(in invocation, wanted int) (codes []value) {
	if in.args.fixed[0].form != text || !b.areNumbers(in, 1) {
		return nil
	}
	args := b.wholeArguments(in, 1)
	part := b.let("part", ir.String, rtCall("Substring", args[0].x, args[1].x, args[2].x))
	for i := range wanted {
		codes = append(codes, b.byteAt(part, count(i+1)))
	}
	return codes
}

func (b *builder) stringLowering(in invocation) func([]value) []value {
	name, args, at := in.Builtin.Name, in.args.fixed, siteLit(in.at)
	switch function := map[string]string{"string.upper": "Upper", "string.lower": "Lower", "string.reverse": "Reverse"}[name]; {
	case function != "" && len(args) == 1:
		return func(args []value) []value { return []value{b.of(infer.String, rtCall(function, args[0].x))} }
	case name == "string.len" && len(args) == 1:
		return func(args []value) []value { return []value{b.length(args[0])} }
	case name == "string.format":
		return func(args []value) []value {
			b.formatAsFloats(args)
			return []value{b.of(infer.String, runtime(b.formatEffects(in, args), "Format", append([]ir.Expr{at, args[0].x}, b.boxAll(args[1:])...)...))}
		}
	case name == "string.find" && b.isPlainFind(args):
		return b.findPlain
	}
	return nil
}

// formatEffects returns the effects of string.format, which cannot fail if its constant format suits the awkward values of each type.
func (b *builder) formatEffects(in invocation, args []value) ir.Effects {
	format, isConstant := args[0].t.Text()
	samples := []rt.Value{rt.String(format)}
	for _, arg := range args[1:] {
		sample, isPlain := map[form]rt.Value{float: rt.Float(0.5), number: rt.Float(0.5), integer: rt.Int(-1), text: rt.String("a\x00"), boolean: rt.True}[arg.form]
		samples, isConstant = append(samples, sample), isConstant && isPlain && !arg.optional
	}
	if isConstant && b.Dialect != core.Luau && b.Try(func(l *lua.State) { b.trying(in)(l, samples) }) == nil {
		return 0
	}
	return effectsOn(args)
}

var directive = regexp.MustCompile(`(?s)%[-+ #0-9.]*.`)

// formatAsFloats converts the numbers that a constant format prints as floats anyway.
func (b *builder) formatAsFloats(args []value) {
	format, _ := args[0].t.Text()
	directives := slices.DeleteFunc(directive.FindAllString(format, -1), func(d string) bool { return d == "%%" })
	for i, d := range directives[:min(len(directives), len(args)-1)] {
		if strings.ContainsAny(d[len(d)-1:], "eEfFgG") {
			args[i+1] = b.asFloat(args[i+1])
		}
	}
}

// asFloat returns v as a float, if it is an integer or a float.
func (b *builder) asFloat(v value) value {
	if v.form == number && !v.optional {
		return b.of(infer.Float, convertNumber(v, float))
	}
	return v
}

func (b *builder) isPlainFind(args []value) bool {
	return b.Dialect.HasIntegers() && len(args) == 4 && args[1].form == text && !args[1].optional &&
		args[2].form == integer && !args[2].optional && args[3].t.Is(infer.True) && !observable(args[3:])
}

func (b *builder) findPlain(args []value) []value {
	first, last, found := &ir.Var{Hint: "first", Type: ir.Int64}, &ir.Var{Hint: "last", Type: ir.Int64}, &ir.Var{Hint: "found", Type: ir.Bool}
	b.emit(&ir.Declare{Vars: []*ir.Var{first, last, found}, Values: []ir.Expr{rtCall("FindPlain", args[0].x, args[1].x, args[2].x)}})
	return []value{b.of(infer.Int|infer.Nil, rtCall("When", found, first)), b.of(infer.Int|infer.Nil, rtCall("When", found, last))}
}

func (b *builder) baseIntrinsic(in invocation) ([]value, bool) {
	name, args, at := in.Builtin.Name, in.args.fixed, siteLit(in.at)
	one := func(x ir.Expr, kinds infer.Kind) ([]value, bool) {
		return []value{b.narrow(b.of(kinds, x), in.Results.At(0))}, true
	}
	switch {
	case name == "error" && len(args) == 1 && args[0].form == text && !args[0].optional:
		b.do(with(ir.Fails, rtCall("Raise", siteLit(b.site(in.node.Span().Start)), args[0].x)))
		return nil, true
	case name == "tostring" && len(args) == 1 && args[0].t.Is(^infer.Object):
		return one(b.toString(args[0], in.at), infer.String)
	case name == "tonumber" && len(args) == 1 && args[0].numeric() && !args[0].optional:
		return args, true
	case name == "tonumber" && len(args) == 1 && args[0].form == text && !args[0].optional:
		return one(method(b.dialectName(), "ToNumber", args[0].x), infer.Number|infer.Nil)
	case name == "setmetatable" && len(args) == 2:
		return one(runtime(dynamicEffects, "SetMetatable", at, b.box(args[0]), b.box(args[1])), infer.Object)
	case name == "table.insert" && len(args) == 2:
		b.do(runtime(dynamicEffects, "Append", at, b.box(args[0]), b.box(args[1])))
		return nil, true
	}
	return nil, false
}
