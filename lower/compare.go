package lower

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

func (b *builder) comparison(e *parse.Binary, operands []value) value {
	at := b.site(endOf(e))
	op, swapped := infer.Mirrored(e.Op)
	inOrder := func(operands []value) []value {
		if !swapped {
			return operands
		}
		if ir.EffectsOf(operands[0].x).Conflicts(ir.EffectsOf(operands[1].x)) {
			b.flush(operands)
		}
		return []value{operands[1], operands[0]}
	}
	if call := b.inst.Call(e); call != nil {
		return b.boolValue(b.truthy(b.metamethod(call, op, inOrder(operands), at)))
	}
	left, right := operands[0], operands[1]
	if !(left.numeric() && right.numeric() || left.form == text && right.form == text) {
		return b.of(infer.Bool, b.dynamicOperator(op, inOrder(operands), at))
	}
	if isConstant(left.x) && isConstant(right.x) && !b.Operate(op, left.t, right.t).Has(infer.Number) {
		ordered := inOrder(operands)
		if folded, isKnown := b.known(b.Operate(op, ordered[0].t, ordered[1].t)); isKnown {
			return folded
		}
	}
	try := func(l *lua.State, samples []rt.Value) {
		if swapped {
			samples[0], samples[1] = samples[1], samples[0]
		}
		applying(op, at)(l, samples)
	}
	b.requireEither(operands, try)
	operands = b.require(operands, 2, try)
	if x, y, ok := comparable(operands[0], operands[1]); ok {
		return b.of(infer.Bool, infix(x, e.Op.String(), y))
	}
	operands = inOrder(operands)
	return b.of(infer.Bool, compareMixed(spellings[op].method, operands[0], operands[1]))
}

// comparable returns two scalars in forms on which Go's comparisons are Lua's, if they have such.
func comparable(left, right value) (x, y ir.Expr, ok bool) {
	switch {
	case left.form == right.form && left.form != number:
		return left.x, right.x, true
	case left.numeric() && right.numeric() && (isSmall(left.t) || isSmall(right.t) || left.t.FitsFloat() && right.t.FitsFloat()):
		return convertNumber(left, float), convertNumber(right, float), true
	}
	return nil, nil, false
}

// isSmall reports whether t is a constant so small that no integer rounds to or past it.
func isSmall(t infer.Type) bool {
	constant, _ := t.Constant()
	n, isNumber := constant.Float()
	return isNumber && math.Abs(n) < 1<<53
}

// compareMixed applies Less, LessEqual or Equal to numbers of different forms, exactly.
func compareMixed(name string, left, right value) ir.Expr {
	switch {
	case left.form == integer && right.form == float:
		return rtCall(name+"IntFloat", left.x, right.x)
	case left.form == float && right.form == integer && name != "Equal":
		return rtCall(name+"FloatInt", left.x, right.x)
	}
	return method(convertNumber(left, number), name, convertNumber(right, number))
}

func (b *builder) equality(e *parse.Binary, operands []value) value {
	if t := b.inst.TypeOf(e); t.Is(infer.True) || t.Is(infer.False) {
		b.discardAll(operands...)
		return b.boolValue(lit(t.Is(infer.True)))
	}
	equal := b.equal(e, operands)
	if e.Op == parse.NotEqual {
		equal = ir.Not(equal)
	}
	return b.boolValue(equal)
}

func (b *builder) equal(e *parse.Binary, operands []value) ir.Expr {
	left, right := operands[0], operands[1]
	isScalar := func(v value) bool { return v.t.Is(^infer.Object) }
	switch {
	case left.t.Is(infer.Nil):
		return ir.Not(b.isPresent(right))
	case right.t.Is(infer.Nil):
		return ir.Not(b.isPresent(left))
	case left.t.IsTable() && right.t.IsTable() && left.t.Group() == right.t.Group() && left.t.Group().Pointer:
		return b.equalTables(e, operands)
	case !isScalar(left) && !isScalar(right) && (left.form == dynamic || right.form == dynamic || b.bothEscaped(operands)):
		return runtime(dynamicEffects, "Equal", b.box(left), b.box(right), siteLit(b.site(endOf(e))))
	case !isScalar(left) && left.form != dynamic || !isScalar(right) && right.form != dynamic:
		// They have nothing in common but nil.
		b.flush(operands)
		left, right = b.stable(operands[0]), b.stable(operands[1])
		return b.both(ir.Not(b.isPresent(left)), ir.Not(b.isPresent(right)))
	}
	return b.equalScalars(left, right)
}

// bothEscaped reports whether the operands are functions or libraries that exist as dynamic values.
func (b *builder) bothEscaped(operands []value) bool {
	for _, v := range operands {
		if fn := v.t.StaticFunction(); v.t.Builtin() == nil && (fn == nil || !fn.Escaped()) {
			return false
		}
	}
	return true
}

func (b *builder) both(x, y ir.Expr) ir.Expr {
	if holds, isLiteral := decided(x); isLiteral && holds {
		return y
	} else if isLiteral {
		return x
	}
	return infix(x, "&&", y)
}

// equalScalars compares values of which at most one may be a table or a function, a dynamic one.
func (b *builder) equalScalars(left, right value) ir.Expr {
	if isConstant(left.x) && isConstant(right.x) {
		return lit(b.Equal(left.t, right.t).Is(infer.True))
	}
	if isConstant(left.x) {
		left, right = right, left
	}
	switch {
	case left.form == dynamic && right.form == text && !right.optional:
		return method(left.x, "IsText", right.x)
	case left.form == dynamic || right.form == dynamic:
	case !left.optional && !right.optional:
		if x, y, ok := comparable(left, right); ok {
			return infix(x, "==", y)
		}
		if left.numeric() && right.numeric() {
			return compareMixed("Equal", left, right)
		}
	case left.form == right.form && left.form != number:
		return infix(b.convert(left, left.orNil()), "==", b.convert(right, left.orNil()))
	}
	return rtCall("RawEqual", b.box(left), b.box(right))
}

func (b *builder) equalTables(e *parse.Binary, operands []value) ir.Expr {
	call := b.inst.Call(e)
	if call != nil {
		operands[0] = b.stable(operands[0])
		operands[1] = b.stable(operands[1])
	}
	layout := b.groupLayout(operands[0].t.Group())
	common := rep{t: operands[0].t, form: pointer, optional: true, bare: b.types.Of(ir.Pointer, layout.goType), layout: layout}
	same := infix(b.convert(operands[0], common), "==", b.convert(operands[1], common))
	if call == nil {
		return same
	}
	equal := b.let("equal", ir.Bool, same)
	differ := ir.Not(equal)
	for _, v := range operands {
		if v.form == pointer && v.t.Exposed() { // the host may have passed nil
			differ = b.both(differ, infix(v.x, "!=", lit(nil)))
		}
	}
	b.when(differ, func() {
		b.assign(equal, b.truthy(b.perform(call, value{}, values{fixed: operands}, 1, b.site(endOf(e))).fixed[0]))
	}, nil)
	return equal
}
