package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// longestChain is how many operands one Go expression gets. gofmt refuses very deep ones.
const longestChain = 24

// cond lowers e to a Go condition, which is a literal if it is always the same.
func (b *builder) cond(e parse.Expr) ir.Expr {
	switch e := parse.Unparen(e).(type) {
	case *parse.Unary:
		if e.Op == parse.Not {
			return ir.Not(b.cond(e.Operand))
		}
	case *parse.Binary:
		if e.Op == parse.And || e.Op == parse.Or {
			return b.condChain(e)
		}
	}
	return b.truthy(b.expr(e))
}

func (b *builder) condChain(e *parse.Binary) ir.Expr {
	isOr := e.Op == parse.Or
	op := map[bool]string{false: "&&", true: "||"}[isOr]
	var result ir.Expr = lit(!isOr)
	for _, operand := range infer.Chain(e, e.Op) {
		holds, isLiteral := decided(result)
		if isLiteral && holds == isOr {
			break
		}
		if isLiteral {
			result = b.cond(operand)
			continue
		}
		var next ir.Expr
		before := b.capture(func() { next = b.cond(operand) })
		if holds, isLiteral := decided(next); len(before) == 0 && isLiteral && holds != isOr {
			continue
		}
		if joined := infix(result, op, next); len(before) == 0 && isPlainChain(joined) {
			result = joined
			continue
		}
		flag := b.let("ok", ir.Bool, result)
		undecided := ir.Expr(flag)
		if isOr {
			undecided = ir.Not(flag)
		}
		b.emit(&ir.If{Cond: undecided, Then: append(before, assignment(flag, next))})
		result = flag
	}
	return result
}

// isPlainChain reports whether a chain of && or || is short, reads its
// operands in order, and has nothing that go vet takes for a slip.
func isPlainChain(chain *ir.Binary) bool {
	if x, y := ir.EffectsOf(chain.X), ir.EffectsOf(chain.Y); unordered(x, y) || unordered(y, x) {
		return false
	}
	operands := flatten(chain, chain.Op)
	seen := map[string]bool{}
	for _, operand := range operands {
		if test, ok := operand.(*ir.Binary); ok && test.Op == map[string]string{"&&": "==", "||": "!="}[chain.Op] {
			if isConstant(test.Y) {
				operand = test.X
			} else if isConstant(test.X) {
				operand = test.Y
			}
		}
		spelled := ir.Spell(operand)
		if seen[spelled] {
			return false
		}
		seen[spelled] = true
	}
	return len(operands) <= longestChain
}

func flatten(x ir.Expr, op string) []ir.Expr {
	if chain, ok := x.(*ir.Binary); ok && chain.Op == op {
		return append(flatten(chain.X, op), flatten(chain.Y, op)...)
	}
	return []ir.Expr{x}
}

// boolValue returns a condition as a value.
func (b *builder) boolValue(cond ir.Expr) value {
	if holds, isLiteral := decided(cond); isLiteral {
		return b.of(map[bool]infer.Kind{true: infer.True, false: infer.False}[holds], cond)
	}
	return b.of(infer.Bool, cond)
}

// An outcome is a temporary that the branches of an expression assign.
type outcome struct {
	*builder
	slot
}

func (b *builder) outcome(t infer.Type) outcome {
	o := outcome{b, slot{rep: b.repOf(t)}}
	if o.rep.stored() {
		o.Var = b.temporary(b.goType(o.rep), nil)
	}
	return o
}

func (o outcome) set(v value) {
	if o.Var == nil || v.never() {
		o.discard(v.x)
	} else {
		o.assign(o.Var, o.convert(v, o.rep))
	}
}

func (b *builder) conjunction(e *parse.Binary) value {
	t := b.inst.TypeOf(e)
	if t.Is(infer.Bool) {
		return b.boolValue(b.cond(e))
	}
	operands, result := infer.Chain(e, parse.And), b.outcome(t)
	if slices.ContainsFunc(operands, func(e parse.Expr) bool { return !b.inst.TypeOf(e).Boxed() }) || result.rep.form != dynamic {
		result.conjoin(operands)
		return b.narrow(result.value(), t)
	}
	result.set(b.expr(operands[0]))
	for _, operand := range operands[1:] {
		b.when(method(result.Var, "Truthy"), func() { result.set(b.expr(operand)) }, nil)
	}
	return result.value()
}

func (o outcome) conjoin(operands []parse.Expr) {
	v := o.expr(operands[0])
	if len(operands) == 1 {
		o.set(v)
		return
	}
	// The outcome starts as nil.
	var otherwise func()
	if v.t.Has(infer.False) {
		if v.t.Has(infer.Nil) {
			v = o.stable(v)
		}
		otherwise = func() {
			if v.form == dynamic && v.t.Has(infer.Nil) && o.rep.form == dynamic {
				o.set(v)
			} else {
				o.set(o.narrow(value{falsyPart(v), v.rep}, v.t.Only(infer.Falsy)))
			}
		}
	}
	o.when(o.truthy(v), func() { o.conjoin(operands[1:]) }, otherwise)
}

// falsyPart returns what is needed of v, once it has been tested, to tell nil from false.
func falsyPart(v value) ir.Expr {
	if v.t.Has(infer.Nil) {
		return v.x
	}
	return nil
}

func (b *builder) disjunction(e *parse.Binary) value {
	t, alternatives := b.inst.TypeOf(e), infer.Chain(e, parse.Or)
	if t.Is(infer.Bool) {
		return b.boolValue(b.cond(e))
	}
	if _, isName := alternatives[0].(*parse.Name); isName && b.inst.TypeOf(alternatives[0]).Is(infer.Nil) {
		alternatives = alternatives[1:] // as for a parameter that the caller has left out
	}
	last := len(alternatives) - 1
	if last == 0 {
		return b.narrow(b.expr(alternatives[0]), t)
	}
	if guard, _ := infer.Guarded(alternatives[0]); guard == nil && !b.inst.TypeOf(alternatives[0]).Has(infer.Falsy) {
		return b.expr(alternatives[0])
	}
	if last < longestChain && !slices.ContainsFunc(alternatives[:last], b.mayFallThrough) {
		result := b.outcome(t)
		result.choose(alternatives)
		return b.narrow(result.value(), t)
	}
	var result outcome
	stmts := b.capture(func() {
		result = b.outcome(infer.Join(t, infer.Of(infer.Nil)))
		result.try(alternatives[0], false)
		for i, alternative := range alternatives[1:] {
			b.when(ir.Not(b.truthy(result.value())), func() { result.try(alternative, i+1 == last) }, nil)
		}
	})
	if short := withDefault(stmts, result); short != nil && !t.Has(infer.Nil) {
		return b.narrow(value{short, result.rep.withoutNil()}, t)
	}
	b.emit(stmts...)
	return b.narrow(result.value(), t)
}

// withDefault spells "var t; t = x; if !t.OK { t = rt.Some(constant) }" as x.Or(constant).
func withDefault(stmts []ir.Stmt, result outcome) ir.Expr {
	if len(stmts) != 3 || !result.rep.wrapped() || result.rep.form == boolean || result.rep.form == unit {
		return nil
	}
	first, isAssign := stmts[1].(*ir.Assign)
	branch, isBranch := stmts[2].(*ir.If)
	if !isAssign || !isBranch || len(branch.Then) != 1 || first.Targets[0] != result.Var {
		return nil
	}
	if second, ok := branch.Then[0].(*ir.Assign); ok && second.Targets[0] == result.Var && ir.EffectsOf(second.Values[0]) == 0 {
		if some, ok := second.Values[0].(*ir.Call); ok {
			if name, ok := some.Fun.(*ir.Name); ok && name.Name == "Some" {
				return method(first.Values[0], "Or", some.Args[0])
			}
		}
	}
	return nil
}

// mayFallThrough reports whether an alternative is not simply "condition and true value".
func (b *builder) mayFallThrough(alternative parse.Expr) bool {
	guard, chosen := infer.Guarded(alternative)
	if t, isLiteral := b.Literal(chosen); isLiteral {
		return guard == nil || t.Has(infer.Falsy)
	}
	return guard == nil || b.inst.TypeOf(chosen).Has(infer.Falsy)
}

// choose lowers "c and x or d and y or z", in which x and y are never false, to branches.
func (o outcome) choose(alternatives []parse.Expr) {
	if len(alternatives) == 1 {
		o.set(o.expr(alternatives[0]))
		return
	}
	guard, chosen := infer.Guarded(alternatives[0])
	o.when(o.cond(guard), func() { o.set(o.expr(chosen)) }, func() { o.choose(alternatives[1:]) })
}

// try assigns an alternative, unless that would need room for a false which is not the result.
func (o outcome) try(alternative parse.Expr, isLast bool) {
	if isLast {
		o.set(o.expr(alternative))
		return
	}
	var cond ir.Expr = lit(true)
	guard, chosen := infer.Guarded(alternative)
	if guard != nil {
		cond = o.cond(guard)
	}
	o.when(cond, func() {
		v := o.expr(chosen)
		if !v.t.Has(infer.False) || o.rep.form == dynamic {
			o.set(v)
			return
		}
		v = o.stable(v)
		o.when(o.truthy(v), func() { o.set(o.narrow(v, v.t.Truthy())) }, nil)
	}, nil)
}

func (b *builder) choice(e *parse.IfExpr) value {
	t := b.inst.TypeOf(e)
	result := b.outcome(t)
	b.when(b.cond(e.Cond), func() { result.set(b.expr(e.Then)) }, func() { result.set(b.expr(e.Else)) })
	return b.narrow(result.value(), t)
}
