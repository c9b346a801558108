package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// This file has the shorthands for building the lowered form, and keeps Lua's order of evaluation.

// The effects of an operation of the dynamic runtime, which may run any code.
const dynamicEffects = ir.Anything | ir.UsesState

func lit(v any) *ir.Lit { return &ir.Lit{Value: v} }

func count(n int) *ir.Lit { return lit(int64(n)) }

func rtName(name string) *ir.Name { return &ir.Name{Package: ir.Rt, Name: name} }

// rtCall calls a function of the runtime that has no effects.
func rtCall(name string, args ...ir.Expr) *ir.Call { return &ir.Call{Fun: rtName(name), Args: args} }

func mathCall(name string, args ...ir.Expr) *ir.Call {
	return &ir.Call{Fun: &ir.Name{Package: ir.Math, Name: name}, Args: args}
}

// method calls a method that has no effects.
func method(x ir.Expr, name string, args ...ir.Expr) *ir.Call {
	return &ir.Call{Fun: &ir.Select{X: x, Method: name}, Args: args}
}

// runtime calls a method of the runtime's state.
func runtime(effects ir.Effects, name string, args ...ir.Expr) *ir.Call {
	// Any of them may make a call, so none must come between another call and the use of its results.
	return with(effects|ir.Reads, method(&ir.Runtime{}, name, args...))
}

func with(effects ir.Effects, call *ir.Call) *ir.Call {
	call.Effects |= effects
	return call
}

func infix(x ir.Expr, op string, y ir.Expr) *ir.Binary { return &ir.Binary{Op: op, X: x, Y: y} }

// Fields of the runtime's types.
var (
	optValue   = &ir.Field{Hint: "V", Exact: true}
	optPresent = &ir.Field{Hint: "OK", Exact: true}
)

func field(x ir.Expr, f *ir.Field) *ir.Select { return &ir.Select{X: x, Field: f} }

func isConstant(x ir.Expr) bool {
	switch x.(type) {
	case *ir.Lit, *ir.Const:
		return true
	}
	return false
}

// decided returns the value of a condition that is a literal.
func decided(cond ir.Expr) (holds, isLiteral bool) {
	if literal, ok := cond.(*ir.Lit); ok {
		return literal.Value == true, true
	}
	return false, false
}

func (b *builder) emit(stmts ...ir.Stmt) { b.out = append(b.out, stmts...) }

// capture returns the statements that lower emits.
func (b *builder) capture(lower func()) []ir.Stmt {
	outer := b.out
	b.out = nil
	lower()
	captured := b.out
	b.out = outer
	return captured
}

func (b *builder) do(call *ir.Call) { b.emit(&ir.Do{Call: call}) }

func assignment(target, x ir.Expr) *ir.Assign {
	return &ir.Assign{Targets: []ir.Expr{target}, Values: []ir.Expr{x}}
}

func (b *builder) assign(target, x ir.Expr) { b.emit(assignment(target, x)) }

// when emits a branch, or only the arm that a literal condition takes.
func (b *builder) when(cond ir.Expr, then, otherwise func()) {
	holds, isLiteral := decided(cond)
	switch {
	case isLiteral && holds:
		then()
	case isLiteral && otherwise != nil:
		otherwise()
	case !isLiteral:
		branch := &ir.If{Cond: cond, Then: b.capture(then)}
		if otherwise != nil {
			branch.Else = b.capture(otherwise)
		}
		b.emit(branch)
	}
}

// let declares a temporary, which starts as zero if x is nil.
func (b *builder) let(hint string, t *ir.Type, x ir.Expr) *ir.Var {
	v := &ir.Var{Hint: hint, Type: t}
	declare := &ir.Declare{Vars: []*ir.Var{v}}
	if x != nil {
		declare.Values = []ir.Expr{x}
	}
	b.emit(declare)
	return v
}

// temporary is let for a variable that may become the local which it would be copied to.
func (b *builder) temporary(t *ir.Type, x ir.Expr) *ir.Var {
	v := b.let(ir.Unnamed, t, x)
	v.Temporary = true
	return v
}

// discard evaluates x, which may be nil, for its effects.
func (b *builder) discard(x ir.Expr) {
	if ir.EffectsOf(x).Observable() {
		b.assign(nil, x)
	}
}

func (b *builder) discardAll(values ...value) {
	for _, v := range values {
		b.discard(v.x)
	}
}

// snapshot evaluates v now, into a temporary that nothing changes.
func (b *builder) snapshot(v value) value {
	if v.x != nil && !isConstant(v.x) {
		v.x = b.temporary(b.goType(v.rep), v.x)
	}
	return v
}

// stable returns v in a form that can be evaluated again and again.
func (b *builder) stable(v value) value {
	if variable, ok := v.x.(*ir.Var); ok && !variable.Shared {
		return v
	}
	return b.snapshot(v)
}

func anyNever(values ...value) bool { return slices.ContainsFunc(values, value.never) }

// sequence lowers n operands, each to any number of values. It puts in
// temporaries those values that Go would otherwise evaluate too late.
func (b *builder) sequence(n int, lower func(i int) []value) []value {
	if n == 0 {
		return nil
	}
	before, steps := make([][]ir.Stmt, n), make([][]value, n)
	steps[0] = lower(0)
	for i := 1; i < n; i++ {
		before[i] = b.capture(func() { steps[i] = lower(i) })
	}
	early := map[*value]bool{}
	var hoisted, inline ir.Effects
	for i := n - 1; i >= 0; i-- {
		for j := len(steps[i]) - 1; j >= 0; j-- {
			effects := ir.EffectsOf(steps[i][j].x)
			if effects.Conflicts(hoisted) || unordered(effects, inline) || unordered(inline, effects) {
				early[&steps[i][j]], hoisted = true, hoisted|effects
			} else {
				inline |= effects
			}
		}
		hoisted |= ir.BlockEffects(before[i])
	}
	var values []value
	for i := range steps {
		b.emit(before[i]...)
		for j, v := range steps[i] {
			if early[&steps[i][j]] {
				v = b.snapshot(v)
			}
			values = append(values, v)
		}
	}
	return values
}

// unordered reports whether Go leaves the order of a load and a write in one statement open.
func unordered(load, write ir.Effects) bool { return load&ir.Loads != 0 && write&ir.Writes != 0 }

// each is sequence for operands of one value.
func (b *builder) each(n int, lower func(i int) value) []value {
	return b.sequence(n, func(i int) []value { return []value{lower(i)} })
}

// flush evaluates now whatever the values do that can be observed, so that they may be used in any order.
func (b *builder) flush(values []value) {
	var all ir.Effects
	for _, v := range values {
		all |= ir.EffectsOf(v.x)
	}
	for i, v := range values {
		if effects := ir.EffectsOf(v.x); effects.Observable() || effects.Conflicts(all) {
			values[i] = b.snapshot(v)
		}
	}
}

func observable(values []value) bool {
	return slices.ContainsFunc(values, func(v value) bool { return ir.EffectsOf(v.x).Observable() })
}

func (lw *lowerer) cache() *ir.Cache {
	lw.program.Caches++
	return &ir.Cache{Index: lw.program.Caches - 1}
}

// scriptField returns the field of the Script that belongs to key, making it if need be.
func (lw *lowerer) scriptField(key any, hint string, t *ir.Type) (v *ir.Var, isNew bool) {
	if v = lw.fields[key]; v != nil {
		return v, false
	}
	v = &ir.Var{Hint: hint, Type: t, InScript: true, Prepared: lw.isConstant(key)}
	lw.fields[key], lw.program.Fields = v, append(lw.program.Fields, v)
	return v, true
}

// isConstant reports whether the field for a key is the same in every Script that has loaded.
func (lw *lowerer) isConstant(key any) bool {
	switch key := key.(type) {
	case *infer.Cell:
		return lw.program.LoadsSpares && lw.IsConstant(key)
	case *infer.Table:
		return lw.program.LoadsSpares && lw.IsConstantTable(key)
	case *infer.Chunk:
		return lw.program.LoadsSpares && lw.IsConstantType(lw.Returned)
	case loadedKey:
		return lw.program.LoadsSpares && !key.module.ForHost()
	}
	return false
}
