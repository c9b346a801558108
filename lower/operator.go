package lower

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// spellings gives each operator's method of rt.State, which rt.Num shares, and its Go operator.
var spellings = map[parse.Op]struct{ method, infix string }{
	parse.Add: {"Add", "+"}, parse.Sub: {"Sub", "-"}, parse.Mul: {"Mul", "*"}, parse.Div: {"Div", "/"},
	parse.Mod: {"Mod", ""}, parse.Pow: {"Pow", ""}, parse.FloorDiv: {"FloorDiv", ""},
	parse.BitAnd: {"And", "&"}, parse.BitOr: {"Or", "|"}, parse.BitXor: {"Xor", "^"},
	parse.ShiftLeft: {"Shl", ""}, parse.ShiftRight: {"Shr", ""},
	parse.Neg: {"Neg", "-"}, parse.BitNot: {"Not", "^"}, parse.Len: {"Len", ""},
	parse.Less: {"Less", "<"}, parse.LessEqual: {"LessEqual", "<="},
}

func (b *builder) binary(e *parse.Binary) value {
	switch {
	case e.Op == parse.And:
		return b.conjunction(e)
	case e.Op == parse.Or:
		return b.disjunction(e)
	case e.Op == parse.Concat && b.inst.Call(e) == nil:
		return b.concatenation(e)
	}
	operands := b.operands(e.Left, e.Right)
	if depth(operands[0].x) > longestChain {
		operands[0] = b.snapshot(operands[0])
	}
	if anyNever(operands...) {
		b.discardAll(operands...)
		return never
	}
	switch {
	case e.Op == parse.Equal || e.Op == parse.NotEqual:
		return b.equality(e, operands)
	case e.Op.IsComparison():
		return b.comparison(e, operands)
	}
	offset := b.operatorOffset(e.Left)
	if b.Dialect <= core.LuaJIT {
		offset = endOf(e)
	}
	return b.operate(e, e.Op, operands, b.site(offset, e.Left, e.Right))
}

// depth returns how deeply the first operands of x nest.
func depth(x ir.Expr) (n int) {
	for ; x != nil; n++ {
		switch e := x.(type) {
		case *ir.Binary:
			x = e.X
		case *ir.Call:
			x = e.Fun
			if selected, ok := x.(*ir.Select); len(e.Args) > 0 && (!ok || isRuntime(selected.X)) {
				x = e.Args[0]
			}
		case *ir.Select:
			x = e.X
		default:
			x = nil
		}
	}
	return n
}

func isRuntime(x ir.Expr) bool {
	_, ok := x.(*ir.Runtime)
	return ok
}

func (b *builder) unary(e *parse.Unary) value {
	if e.Op == parse.Not {
		return b.boolValue(b.cond(e))
	}
	operand := b.expr(e.Operand)
	if operand.never() {
		b.discard(operand.x)
		return never
	}
	result := b.operate(e, e.Op, []value{operand}, b.site(e.Span().Start, e.Operand))
	if result.form == dynamic {
		return b.narrow(result, b.inst.TypeOf(e))
	}
	return result
}

func applying(op parse.Op, at core.Site) attempt {
	return func(l *lua.State, operands []rt.Value) {
		infer.Apply(l, op, operands[0], operands[len(operands)-1], at)
	}
}

// operate lowers an arithmetic or bitwise operator, a length, or a concatenation of two operands.
func (b *builder) operate(node parse.Node, op parse.Op, operands []value, at core.Site) value {
	if call := b.inst.Call(node); call != nil {
		return b.metamethod(call, op, operands, at)
	}
	if op == parse.Concat {
		return b.concat(operands, at)
	}
	t := b.resultOf(op, operands)
	if _, isConstant := t.Constant(); isConstant {
		folded, _ := b.known(t)
		return folded
	}
	if op == parse.Len && (operands[0].form == text || operands[0].t.IsTable()) {
		return b.length(b.require(operands, 1, applying(op, at))[0])
	}
	if t.Has(infer.Object) && b.GivesNumber(op) {
		checked := with(ir.Fails, rtCall("Numeric", siteLit(at), b.dynamicOperator(op, operands, at)))
		return b.narrow(b.boxed(checked), b.AnyNumber())
	}
	if op == parse.Len || slices.ContainsFunc(operands, func(v value) bool { return !v.numeric() }) {
		return b.narrow(b.boxed(b.dynamicOperator(op, operands, at)), t)
	}
	operands = b.require(operands, len(operands), applying(op, at))
	if op.IsBitwise() {
		operands = b.bitwiseOperands(operands, applying(op, at))
	}
	r := b.repOf(t)
	if len(operands) == 1 {
		return value{negate(op, operands[0]), r}
	}
	if name := smallMethod(op, operands); name != "" && r.form == number && t.FitsFloat() {
		return value{method(convertNumber(operands[0], number), name, convertNumber(operands[1], number)), r}
	}
	return value{b.arithmetic(op, r.form, operands[0], operands[1], at), r}
}

// bitwiseOperands converts numbers to integers, once all have been evaluated.
func (b *builder) bitwiseOperands(operands []value, try attempt) []value {
	if !slices.ContainsFunc(operands, func(v value) bool { return v.form != integer }) {
		return operands
	}
	if operands[0].form != integer && observable(operands[1:]) {
		b.flush(operands)
	}
	converted := make([]value, len(operands))
	for i, operand := range operands {
		if converted[i] = operand; operand.form != integer {
			converted[i] = b.checkedInteger(operand, try, operands, i)
		}
	}
	return converted
}

// smallMethod returns the method of rt.Num that needs no test if its result is small.
func smallMethod(op parse.Op, operands []value) string {
	// An integer 0 times a negative is 0, but the float is -0.
	if op == parse.Mul && (slices.ContainsFunc(operands, isPositive) || ir.Equal(operands[0].x, operands[1].x) && !observable(operands)) {
		return "Times"
	}
	return map[parse.Op]string{parse.Add: "Plus", parse.Sub: "Minus"}[op]
}

func isPositive(v value) bool {
	n, known := v.t.Whole()
	return known && n > 0
}

func (b *builder) resultOf(op parse.Op, operands []value) infer.Type {
	if slices.ContainsFunc(operands, value.isObject) || b.StringsAreOpen() && slices.ContainsFunc(operands, value.mayBeText) {
		return b.Any
	}
	return b.Operate(op, operands[0].t, operands[len(operands)-1].t)
}

func (r rep) mayBeText() bool { return r.t.Has(infer.String) }

// effectsOn returns the effects of an operation of the runtime on the operands.
func effectsOn(operands []value) ir.Effects {
	if slices.ContainsFunc(operands, value.isObject) {
		return dynamicEffects
	}
	return ir.Fails
}

func (b *builder) dynamicOperator(op parse.Op, operands []value, at core.Site) ir.Expr {
	effects := effectsOn(operands)
	if b.StringsAreOpen() {
		effects = dynamicEffects
	}
	return runtime(effects, spellings[op].method, append(b.boxAll(operands), siteLit(at))...)
}

func (b *builder) length(v value) value {
	length := b.anyLength(v)
	length.t = b.Length()
	return length
}

func (b *builder) anyLength(v value) value {
	if v.form == text {
		return b.whole(&ir.Convert{Type: ir.Int64, X: &ir.Call{Fun: &ir.Name{Name: "len"}, Args: []ir.Expr{v.x}}})
	}
	items, _ := b.collectionOf(v, infer.ItemPart)
	return b.whole(with(ir.Reads, method(items, "Len")))
}

func negate(op parse.Op, v value) ir.Expr {
	if v.form == number {
		return method(v.x, "Neg")
	}
	return &ir.Unary{Op: spellings[op].infix, X: v.x}
}

// arithmetic applies a binary operator to numbers, for a result of the given form.
func (b *builder) arithmetic(op parse.Op, result form, left, right value, at core.Site) ir.Expr {
	x, y := convertNumber(left, result), convertNumber(right, result)
	switch {
	case result == float:
		return b.floatArithmetic(op, x, y, right.t)
	case result == integer:
		return b.integerArithmetic(op, x, y, right.t, at)
	case op == parse.Mod && right.form == integer && isSmall(right.t) && isPositive(right):
		return method(x, "ModBy", right.x, b.dialectName())
	case op == parse.Mod:
		return with(failsIfZero(right.t), method(x, "Mod", y, b.dialectName(), siteLit(at)))
	case op == parse.FloorDiv:
		return with(failsIfZero(right.t), method(x, "FloorDiv", y, siteLit(at)))
	}
	return method(x, spellings[op].method, y)
}

func failsIfZero(divisor infer.Type) ir.Effects {
	if n, known := divisor.Whole(); known && n != 0 {
		return 0
	}
	return ir.Fails
}

func (b *builder) floatArithmetic(op parse.Op, x, y ir.Expr, right infer.Type) ir.Expr {
	constant, isConstant := right.Constant()
	n, _ := constant.Float()
	switch op {
	case parse.Mod:
		return rtCall(floatMod(b.Dialect), x, y)
	case parse.FloorDiv:
		return rtCall("FloorDivFloat", x, y)
	case parse.Pow:
		if isConstant && n == 2 {
			return rtCall("Square", x)
		}
		return rtCall("Pow", x, y)
	}
	// Go divides by a power of two by multiplying, and might fuse that too.
	fraction, _ := math.Frexp(n)
	return &ir.Binary{Op: spellings[op].infix, X: x, Y: y, Rounded: op == parse.Mul || op == parse.Div && math.Abs(fraction) == 0.5}
}

func floatMod(dialect core.Dialect) string {
	switch dialect {
	case core.Lua54, core.Lua55:
		return "ModFloat"
	case core.Lua53:
		return "ModFloat53"
	}
	return "ModFloat51"
}

func (b *builder) integerArithmetic(op parse.Op, x, y ir.Expr, right infer.Type, at core.Site) ir.Expr {
	switch op {
	case parse.ShiftLeft:
		return rtCall("ShiftLeft", x, y)
	case parse.ShiftRight:
		return rtCall("ShiftRight", x, y)
	case parse.Mod, parse.FloorDiv:
		if n, _ := right.Whole(); n > 1 && n&(n-1) == 0 && !isConstant(x) {
			if op == parse.Mod {
				return infix(x, "&", lit(n-1))
			}
			return infix(x, ">>", count(bits.TrailingZeros64(uint64(n))))
		}
		if failsIfZero(right) != 0 {
			fault := b.Try(func(l *lua.State) { infer.Apply(l, op, rt.Int(1), rt.Int(0), at) })
			y = with(ir.Fails, rtCall("NotZero", y, lit(fault.Error())))
			return rtCall(spellings[op].method+"Any", x, y)
		}
		return rtCall(spellings[op].method+"Int", x, y)
	}
	return infix(x, spellings[op].infix, y)
}

func (b *builder) dialectName() ir.Expr { return rtName(DialectName(b.Dialect)) }

// metamethod calls the typed metamethod of an operator.
func (b *builder) metamethod(call *infer.Call, op parse.Op, operands []value, at core.Site) value {
	try := applying(op, at)
	if len(operands) == 1 {
		operand := b.stable(b.require(operands, 1, try)[0])
		operands = []value{operand, operand}
	} else if call.Args.At(0).Has(infer.Nil) && call.Args.At(1).Has(infer.Nil) {
		b.requireEither(operands, try)
	} else if slices.ContainsFunc(operands, func(v value) bool { return v.t.Has(infer.Nil) }) {
		if op.IsComparison() || !operands[1].t.IsTable() || !operands[0].t.IsTable() {
			b.requireEither(operands, try)
		}
		b.flush(operands)
		for i := range operands {
			if !call.Args.At(i).Has(infer.Nil) {
				operands[i] = b.must(operands[i], b.fault(try, operands, i))
			}
		}
	}
	return b.perform(call, value{}, values{fixed: operands}, 1, at).fixed[0]
}

func (b *builder) concatenation(e *parse.Binary) value {
	var parts []parse.Expr
	var last parse.Expr = e
	for next, ok := e, true; ok && next.Op == parse.Concat && b.inst.Call(next) == nil; next, ok = last.(*parse.Binary) {
		parts, last = append(parts, next.Left), next.Right
	}
	parts = append(parts, last)
	operands := b.each(len(parts), func(i int) value { return b.expr(parts[i]) })
	if anyNever(operands...) {
		b.discardAll(operands...)
		return never
	}
	offset := endOf(e)
	if b.Dialect >= core.Lua52 {
		offset = b.operatorOffset(e.Left)
	}
	joined := b.concat(operands, b.site(offset, parts...))
	if e == b.appending {
		joined.x = b.grown(e, joined.x)
	}
	return joined
}

// grown turns a sum of strings whose first is assigned the result into an addition in place.
// A library does without, as its function would need a Script, and so does a script whose memory is weighed.
func (b *builder) grown(e *parse.Binary, sum ir.Expr) ir.Expr {
	parts := flatten(sum, "+")
	if len(parts) < 2 || b.Library || b.options.Interruptible {
		return sum
	}
	more := parts[1]
	for _, part := range parts[2:] {
		more = infix(more, "+", part)
	}
	grower, _ := b.scriptField(e, functionHint(b.inst.Func)+" grower", b.types.Generic("Grower"))
	return method(grower, "Add", parts[0], more)
}

func (b *builder) concat(operands []value, at core.Site) value {
	t, optional, plain := operands[len(operands)-1].t, 0, true
	for i, v := range slices.Backward(operands) {
		if i < len(operands)-1 && !t.Has(infer.Object) {
			t = b.Operate(parse.Concat, v.t, t)
		}
		if v.isObject() {
			t = b.Any
		}
		if plain = plain && (v.form == text || v.numeric()); v.optional {
			optional++
		}
	}
	if _, isConstant := t.Constant(); isConstant {
		folded, _ := b.known(t)
		return folded
	}
	if !plain || optional > 1 {
		return b.narrow(b.boxed(runtime(effectsOn(operands), "Concat", append([]ir.Expr{siteLit(at)}, b.boxAll(operands)...)...)), t)
	}
	var joined ir.Expr
	for _, v := range b.require(operands, len(operands), func(l *lua.State, parts []rt.Value) { l.Concat(at, parts...) }) {
		if joined == nil {
			joined = b.toString(v, at)
		} else {
			joined = infix(joined, "+", b.toString(v, at))
		}
	}
	return b.of(infer.String, joined)
}

// toString is tostring, for a value that is not a typed table or function.
func (b *builder) toString(v value, at core.Site) ir.Expr {
	switch {
	case v.optional:
	case v.form == text:
		return v.x
	case v.form == integer:
		return rtCall("FormatInt", v.x)
	case v.form == float:
		return method(b.dialectName(), "FormatFloat", v.x)
	case v.form == number:
		return method(b.dialectName(), "FormatNum", v.x)
	}
	return runtime(effectsOn([]value{v}), "ToString", b.box(v), siteLit(at))
}
