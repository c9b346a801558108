package lower

import (
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// A loop is the innermost one around the statement at hand.
type loop struct {
	closers int        // how many were in scope outside its body
	last    parse.Stmt // of its body; a goto to that label is a continue
	until   *ir.Label  // where continue goes in a repeat loop
}

func (b *builder) loopStmt(s parse.Stmt) {
	switch s := s.(type) {
	case *parse.Break:
		b.closeFrom(b.loop.closers, s.Span().Start)
		b.emit(&ir.Jump{Word: "break"})
	case *parse.Continue:
		b.continueLoop(s)
	case *parse.While:
		b.while(s)
	case *parse.Repeat:
		b.repeat(s)
	case *parse.NumericFor:
		b.numericFor(s)
	case *parse.GenericFor:
		b.genericFor(s)
	}
}

func (b *builder) continueLoop(s parse.Stmt) {
	if b.loop.until != nil {
		b.emit(&ir.Jump{Word: "goto", Label: b.loop.until})
		return
	}
	b.closeFrom(b.loop.closers, s.Span().Start)
	b.emit(&ir.Jump{Word: "continue"})
}

// loopBody lowers the body of a loop after head, which may be nil.
func (b *builder) loopBody(s parse.Stmt, body *parse.Block, head func()) []ir.Stmt {
	outer := b.loop
	defer func() { b.loop = outer }()
	if b.loop = (&loop{closers: len(b.closers)}); len(body.Stmts) > 0 {
		b.loop.last = body.Stmts[len(body.Stmts)-1]
	}
	return b.capture(func() {
		if head != nil {
			head()
		}
		b.step(s)
		b.block(body)
	})
}

func (b *builder) breakIf(cond ir.Expr) {
	b.when(cond, func() { b.emit(&ir.Jump{Word: "break"}) }, nil)
}

func (b *builder) while(s *parse.While) {
	var cond ir.Expr
	before := b.capture(func() { cond = b.cond(s.Cond) })
	if _, isLiteral := decided(cond); len(before) == 0 && !isLiteral {
		b.emit(&ir.For{Cond: cond, Body: b.loopBody(s, s.Body, nil)})
		return
	}
	b.emit(&ir.For{Body: b.loopBody(s, s.Body, func() {
		b.emit(before...)
		b.breakIf(ir.Not(cond))
	})})
}

func (b *builder) repeat(s *parse.Repeat) {
	outer, open := b.loop, len(b.closers)
	b.loop = &loop{closers: open, until: &ir.Label{Hint: "until"}}
	b.emit(&ir.For{Body: b.capture(func() {
		b.step(s)
		b.statements(s.Body)
		b.emit(&ir.Target{Label: b.loop.until})
		cond := b.cond(s.Cond)
		if len(b.closers) > open {
			cond = b.let("done", ir.Bool, cond)
			b.closeFrom(open, endOf(s))
		}
		b.breakIf(cond)
	})})
	b.loop, b.closers = outer, b.closers[:open]
}

func (b *builder) numericFor(s *parse.NumericFor) {
	bounds := b.each(3, func(i int) value {
		if e := [...]parse.Expr{s.First, s.Last, s.Step}[i]; e != nil {
			return b.expr(e)
		}
		one, _ := b.known(infer.Const(b.Whole(1)))
		return one
	})
	if anyNever(bounds...) {
		b.discardAll(bounds...)
		return
	}
	at := b.site(s.Span().Start)
	bounds = b.require(bounds, 3, func(l *lua.State, v []rt.Value) { l.Loop(at, v[0], v[1], v[2]) })
	b.flush(bounds)
	first, last, step := bounds[0], bounds[1], bounds[2]
	_, isConstantStep := step.t.Constant()
	by, isWhole := step.t.Whole()
	nonZero := isConstantStep && !(isWhole && by == 0)
	switch {
	case first.form == integer && step.form == integer && (nonZero || b.Dialect >= core.Lua54):
		b.integerLoop(s, first, last, step, at)
	case nonZero && isSmall(step.t) && first.numeric() && last.numeric() && step.numeric() && (first.form == float || step.form == float):
		b.floatLoop(s, first, last, step)
	case b.Dialect < core.Lua53 && first.numeric() && last.numeric() && step.numeric():
		b.steppedLoop(s, first, last, step)
	default:
		state := b.let("loop", b.types.Generic("Loop"), runtime(ir.Fails, "Loop", siteLit(at), b.box(first), b.box(last), b.box(step)))
		b.emit(&ir.For{Cond: with(ir.Writes, method(state, "Next")), Body: b.loopBody(s, s.Body, func() {
			b.declare([]*parse.Name{s.Name}, []value{b.narrow(b.boxed(method(state, "Value")), b.inst.TypeOf(s.Name))})
		})})
	}
}

// counter returns the Go variable of a numeric for, and what the body must do to make the Lua one.
func (b *builder) counter(name *parse.Name, r rep) (*ir.Var, func()) {
	if variable := b.local(name.Var); variable.Var != nil && variable.Type == r.bare && name.Var.Writes == 0 {
		return variable.Var, nil
	}
	counter := &ir.Var{Hint: "i", Type: r.bare}
	return counter, func() { b.declare([]*parse.Name{name}, []value{{counter, r}}) }
}

// fixed returns a bound that the body of the loop cannot change.
func (b *builder) fixed(bound value, source parse.Expr) value {
	name, isName := source.(*parse.Name)
	if v, isVar := bound.x.(*ir.Var); isConstant(bound.x) || isVar && (v.Temporary || isName && name.Var != nil && name.Var.Writes == 0) {
		return bound
	}
	bound.x = b.let("limit", bound.bare, bound.x)
	return bound
}

// farFromOverflow reports whether t has only numbers from or to which a loop cannot count to the end of the integers.
func farFromOverflow(t infer.Type) bool { return t.Is(infer.Int) && t.FitsFloat() || isSmall(t) }

// wholePart converts the limit of a loop over floats to an int64, where any value would do if it does not fit.
func wholePart(limit ir.Expr) ir.Expr {
	if isConstant(limit) {
		return rtCall("Position", rtCall("FloatNum", limit), lit(""))
	}
	return &ir.Convert{Type: ir.Int64, X: limit}
}

func (b *builder) integerLoop(s *parse.NumericFor, first, last, step value, at core.Site) {
	limit, runs := b.integerLimit(last, step, s.Last, at)
	b.expectItems(s, limit)
	b.hoistRows(s)
	counter, head := b.counter(s.Name, b.repOf(infer.Of(infer.Int)))
	by, isConstantStep := step.t.Whole()
	isConstantStep = isConstantStep && by != 0 // that is an error, raised where a computed step is checked
	within, short := "<=", "<"
	if by < 0 {
		within, short = ">=", ">"
	}
	more := &ir.Var{Hint: "more", Type: ir.Bool}
	loop := &ir.For{Init: &ir.Declare{Vars: []*ir.Var{counter}, Values: []ir.Expr{first.x}}, Cond: more}
	switch slow := isConstantStep && -1<<10 < by && by < 1<<10; {
	case slow && (farFromOverflow(first.t) || farFromOverflow(last.t)):
		loop.Cond, loop.Post = infix(counter, within, limit), assignment(counter, advance(counter, step))
	case by == 1 || by == -1:
		start := b.stable(first).x
		loop.Init = &ir.Declare{Vars: []*ir.Var{counter, more}, Values: []ir.Expr{start, b.both(runs, infix(start, within, limit))}}
		loop.Post = &ir.Assign{Targets: []ir.Expr{counter, more}, Values: []ir.Expr{advance(counter, step), infix(counter, short, limit)}}
	default:
		start, stride := b.stable(first).x, step.x
		if !isConstantStep {
			fault := b.Try(func(l *lua.State) { l.Loop(at, rt.Int(1), rt.Int(1), rt.Int(0)) })
			stride = b.let("step", ir.Int64, with(ir.Fails, rtCall("NotZero", step.x, lit(fault.Error()))))
		}
		rounds := &ir.Var{Hint: "rounds", Type: ir.Uint64}
		b.emit(&ir.Declare{Vars: []*ir.Var{rounds, more}, Values: []ir.Expr{rtCall("Rounds", start, limit, stride)}})
		loop.Init.Values, loop.Cond = []ir.Expr{start}, b.both(runs, more)
		loop.Post = &ir.Assign{
			Targets: []ir.Expr{counter, rounds, more},
			Values:  []ir.Expr{infix(counter, "+", stride), infix(rounds, "-", count(1)), infix(rounds, ">", count(0))},
		}
	}
	loop.Body = b.loopBody(s, s.Body, head)
	b.emit(loop)
}

func advance(counter *ir.Var, step value) ir.Expr {
	if by, isWhole := step.t.Whole(); isWhole && by < 0 {
		return infix(counter, "-", lit(-by))
	}
	if step.form == integer {
		return infix(counter, "+", step.x)
	}
	return infix(counter, "+", convertNumber(step, float))
}

// integerLimit returns the limit of a loop over integers, and the condition that a limit of its kind lets it run.
func (b *builder) integerLimit(last, step value, source parse.Expr, at core.Site) (limit, runs ir.Expr) {
	if last.form == integer {
		return b.fixed(last, source).x, lit(true)
	}
	if n, isWhole := last.t.Whole(); isWhole {
		return lit(n), lit(true)
	}
	var call ir.Expr
	if last.numeric() {
		call = rtCall("Limit", convertNumber(last, number), step.x)
	} else {
		call = runtime(ir.Fails, "LoopLimit", siteLit(at), b.box(last), step.x)
	}
	declare := &ir.Declare{Vars: []*ir.Var{{Hint: "limit", Type: ir.Int64}, {Hint: "runs", Type: ir.Bool}}, Values: []ir.Expr{call}}
	b.emit(declare)
	return declare.Vars[0], declare.Vars[1]
}

func (b *builder) floatLoop(s *parse.NumericFor, first, last, step value) {
	r := b.repOf(infer.Of(infer.Float))
	start := b.stable(value{convertNumber(first, float), r}).x
	limit := b.fixed(value{convertNumber(last, float), r}, s.Last).x
	b.expectItems(s, wholePart(limit))
	b.hoistRows(s)
	counter, head := b.counter(s.Name, r)
	constant, _ := step.t.Constant()
	stride, _ := constant.Float()
	within, beyond := "<=", ">"
	if stride < 0 {
		within, beyond = ">=", "<"
	}
	// These versions subtract the step first, which may round.
	if b.Dialect == core.Lua51 || b.Dialect == core.Lua52 || b.Dialect == core.Lua53 {
		if from, isConstant := first.t.Constant(); isConstant {
			n, _ := from.Float()
			start = lit(float64(n-stride) + stride)
		} else {
			start = infix(infix(start, "-", lit(stride)), "+", lit(stride))
		}
	}
	loop := &ir.For{
		Init: &ir.Declare{Vars: []*ir.Var{counter}, Values: []ir.Expr{start}},
		Cond: infix(counter, within, limit), Post: assignment(counter, advance(counter, step)),
	}
	// Lua 5.4 runs a first round if a bound is NaN.
	if b.Dialect >= core.Lua54 && !(isSmall(first.t) && isSmall(last.t)) {
		more := &ir.Var{Hint: "more", Type: ir.Bool}
		loop.Init = &ir.Declare{Vars: []*ir.Var{counter, more}, Values: []ir.Expr{start, ir.Not(infix(start, beyond, limit))}}
		loop.Post = &ir.Assign{Targets: []ir.Expr{counter, more}, Values: []ir.Expr{advance(counter, step), infix(advance(counter, step), within, limit)}}
		loop.Cond = more
	}
	loop.Body = b.loopBody(s, s.Body, head)
	b.emit(loop)
}

// steppedLoop is floatLoop for a step that is not a constant, in a dialect without integers.
func (b *builder) steppedLoop(s *parse.NumericFor, first, last, step value) {
	start, limit, stride := b.let("start", ir.Float64, first.x), b.fixed(last, s.Last).x, b.let("step", ir.Float64, step.x)
	if b.Dialect == core.Lua51 || b.Dialect == core.Lua52 {
		b.assign(start, infix(infix(start, "-", stride), "+", stride))
	}
	b.hoistRows(s)
	counter, head := b.counter(s.Name, b.repOf(infer.Of(infer.Float)))
	b.emit(&ir.For{
		Init: &ir.Declare{Vars: []*ir.Var{counter}, Values: []ir.Expr{start}},
		Cond: rtCall("Within", counter, limit, stride), Post: assignment(counter, infix(counter, "+", stride)),
		Body: b.loopBody(s, s.Body, head),
	})
}
